/** Whether a URL's host can only mean the machine that the browser is on. */
export const isLoopback = (host: string): boolean => /^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(host);
