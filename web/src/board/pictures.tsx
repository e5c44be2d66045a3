import type { Game } from "../backend/messages";

/** In an `img` a picture can run nothing, whatever a definition has put into it. */
export const pictureUrl = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

const looks = new WeakMap<Game, Map<string, { name: string; url: string }>>();

export function lookOf(game: Game, symbol: string) {
  let known = looks.get(game);
  if (!known) {
    known = new Map(
      game.pieces.map((piece) => [
        piece.symbol,
        { name: `${piece.side ?? ""} ${piece.name}`.trim(), url: pictureUrl(piece.picture) },
      ]),
    );
    looks.set(game, known);
  }
  return known.get(symbol) ?? { name: symbol, url: "" };
}

export function PieceImage({ game, symbol }: { game: Game; symbol: string }) {
  const { name, url } = lookOf(game, symbol);
  return <img class="piece" src={url} alt={name} draggable={false} />;
}
