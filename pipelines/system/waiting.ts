/** Waits for the promise, but no longer than this. It leaves no timer behind to keep the program running. */
export async function settlesWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  const tooLate = Promise.withResolvers<boolean>();
  const timer = setTimeout(() => tooLate.resolve(false), milliseconds);
  try {
    return await Promise.race([Promise.allSettled([promise]).then(() => true), tooLate.promise]);
  } finally {
    clearTimeout(timer);
  }
}
