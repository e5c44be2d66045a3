import * as v from "valibot";
import { notify } from "./notices";

/** Reaching one can fail too, where the browser forbids storage. */
export type Area = "localStorage" | "sessionStorage";

let hasWarned = false;

export function store(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(key, typeof value === "string" ? value : JSON.stringify(value));
    return true;
  } catch {
    if (!hasWarned) {
      notify(
        "The browser's storage is full or turned off, so changes are not kept. Copy the link or the PGN to keep this game.",
      );
    }
    hasWarned = true;
    return false;
  }
}

export function stored<Format extends v.GenericSchema>(
  area: Area,
  key: string,
  format: Format,
): v.InferOutput<Format> | null {
  let text = null;
  try {
    text = window[area].getItem(key);
    return text === null ? null : v.parse(format, JSON.parse(text));
  } catch {
    if (text !== null && store("localStorage", `${key}.unread`, text)) {
      window[area].removeItem(key);
      notify(`What this browser had kept is damaged or from a later version. It is set aside as '${key}.unread'.`);
    }
    return null;
  }
}
