/** FEN, PGN and links, in and out. */

import { useSignal } from "@preact/signals";
import { ask } from "../backend/ask";
import { readLink } from "../state/link";
import { attempt, messageOf, notify } from "../state/notices";
import { openForAnalysis } from "../state/startup";
import { newRecord, type Study } from "../state/study";
import { CopyButton } from "./controls";

async function open({ source }: Study, text: string) {
  if (/^\S*#\d+\.[\w-]*$/.test(text)) return openForAnalysis(await readLink(text));
  // A FEN begins with its rows. A PGN has a slash so early only in a result.
  if (/^["']?[^\s[{]+\/[^\s/]+\//.test(text) && !text.startsWith("1/2-"))
    return openForAnalysis(newRecord(source, text));
  const { name, warnings, ...record } = await ask("readPgn", { game: source, text });
  await openForAnalysis({ ...record, game: name ? { name } : source, cursor: 0 });
  notify(...warnings);
}

export function Transfer({ study }: { study: Study }) {
  const [text, refusal] = [useSignal(""), useSignal("")];
  const { fen } = study.shown.value.position;
  const pgn = () => ask("writePgn", { record: study.record() });
  const save = async () => {
    const href = URL.createObjectURL(new Blob([await pgn()], { type: "application/x-chess-pgn" }));
    Object.assign(document.createElement("a"), { href, download: `${study.game.name}.pgn` }).click();
    URL.revokeObjectURL(href);
  };
  const load = () => {
    refusal.value = "";
    open(study, text.value.trim()).then(
      () => (text.value = ""),
      (error: unknown) => (refusal.value = messageOf(error)),
    );
  };
  return (
    <details class="transfer">
      <summary>FEN and PGN</summary>
      <input aria-label="FEN" readOnly value={fen} onFocus={(event) => event.currentTarget.select()} />
      <div class="row">
        <CopyButton label="Copy FEN" text={() => Promise.resolve(fen)} />
        <CopyButton label="Copy PGN" text={pgn} />
        <button onClick={() => attempt(save())}>Save PGN</button>
      </div>
      <textarea
        aria-label="FEN, PGN or link to open"
        placeholder="Paste a FEN, a PGN or a link"
        rows={3}
        spellcheck={false}
        value={text}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      {refusal.value && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <button disabled={!text.value.trim()} onClick={load}>
        Open
      </button>
    </details>
  );
}
