/** A link's fragment is `1.` and the record: JSON, gzipped, in base64url. Gzip's checksum shows damage. */

import * as v from "valibot";
import { recordFormat, type StoredRecord } from "./formats";

const MOST_BYTES = 4 << 20;

export async function linkTo(record: StoredRecord): Promise<string> {
  const nodes = record.nodes.map(({ parent, move, roll, comment }) => ({
    parent,
    move,
    roll: roll ?? undefined,
    comment: comment || undefined,
  }));
  const packed = new Blob([JSON.stringify({ ...record, nodes })]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#1.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function readLink(link: string): Promise<StoredRecord> {
  const [version = "", base64 = ""] = link.slice(link.indexOf("#") + 1).split(".");
  if (Number(version) > 1) throw new Error("This link is from a later version of the board.");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return v.parse(recordFormat, await new Response(json).json());
  } catch {
    throw new Error(
      size > MOST_BYTES
        ? "This link holds more than the limit of 4 MiB."
        : "This link is damaged: it may have been cut short or changed on its way.",
    );
  }
}
