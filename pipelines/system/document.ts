// Importing this loads jsdom, which takes about a second.
import { JSDOM } from "jsdom";

/** A document for drawing charts and boards outside a browser. */
export const document: Document = new JSDOM("").window.document;
