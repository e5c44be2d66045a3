/** What all of a browser's tabs share: the user's own games, earlier games, and the theme. */

import { signal } from "@preact/signals";
import { libraryFormat, type Library, type PastedGame, type StoredRecord } from "./formats";
import { store, stored } from "./storage";

const KEY = "caravan.library";
const EARLIER_GAMES = 30;

const read = () => stored("localStorage", KEY, libraryFormat);
export const library = signal<Library>(read() ?? { version: 1, own: [], earlier: [], draft: "", theme: "system" });

addEventListener("storage", (event) => {
  if (event.key === KEY) library.value = read() ?? library.value;
});

export function changeLibrary(change: Partial<Library>) {
  library.value = { ...library.peek(), ...change };
  store("localStorage", KEY, library.peek());
}

/** A changed text is kept beside the old one, unless it was opened to be edited. */
export function keepOwnGame(game: PastedGame, edited: PastedGame | null) {
  const isSame = (a: PastedGame, b: PastedGame | null) => a.text === b?.text && a.section === b.section;
  const others = library.peek().own.filter((own) => !isSame(own, game) && !isSame(own, edited));
  changeLibrary({ own: [game, ...others] });
}

export function keepEarlierGame(title: string, record: StoredRecord) {
  const content = ({ game, fen, nodes }: StoredRecord) => JSON.stringify([game, fen, nodes]);
  const others = library.peek().earlier.filter((entry) => content(entry.record) !== content(record));
  changeLibrary({ earlier: [{ title, date: new Date().toISOString(), record }, ...others].slice(0, EARLIER_GAMES) });
}
