/** Which game is open, and which screen shows it. */

import { batch, signal } from "@preact/signals";
import { ask } from "../backend/ask";
import type { GameSource, Side } from "../backend/messages";
import type { PastedGame, StoredBoard, StoredRecord } from "./formats";
import { keepEarlierGame } from "./library";
import { notices, notify } from "./notices";
import { Study, newRecord, random } from "./study";

export type Tab = StoredBoard["tab"];
export type Screen = { name: "board" | "choose" } | { name: "paste"; edited: PastedGame | null };

export const study = signal<Study | null>(null);
export const screen = signal<Screen>({ name: "choose" });
export const tab = signal<Tab>("play");
export const viewer = signal<Side>("white");

export const isShown = (wanted: Tab) => screen.value.name === "board" && tab.value === wanted;

/** The game that it replaces goes to the library. `then` is part of the same change. */
export async function openRecord(record: StoredRecord, inTab: Tab, then?: (opened: Study) => void) {
  const opened = await Study.open(record);
  const old = study.peek();
  if (old) notices.value = [];
  if (old?.root.children.length) keepEarlierGame(old.game.title, old.record());
  old?.close();
  notify(...opened.start.warnings);
  batch(() => {
    study.value = opened;
    screen.value = { name: "board" };
    tab.value = inTab;
    then?.(opened);
  });
}

/** From the game's start, which is drawn at random if the game shuffles. */
export async function startRecord(game: GameSource): Promise<StoredRecord> {
  return newRecord(game, await ask("start", { game, seed: random() }));
}
