// jsdom would do too, but loading it takes longer than a small review does. This is linkedom's build in one file.
import { DOMParser } from "linkedom/worker";

/** For drawing outside a browser. It is XML, since linkedom's HTML leaves `&` unescaped in attributes. */
export const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document;
