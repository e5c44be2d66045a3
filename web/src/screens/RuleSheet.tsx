import { ask } from "../backend/ask";
import type { Legend, PieceCard, RuleSheet as Sheet } from "../backend/messages";
import { pictureUrl } from "../board/pictures";
import { screen } from "../state/app";
import { messageOf } from "../state/notices";
import type { Study } from "../state/study";
import { useAnswer } from "./use-answer";

function Key({ legend }: { legend: Legend }) {
  const distinct = [...new Map(legend.map(([picture, meaning]) => [meaning, picture]))];
  return (
    <ul class="legend">
      {distinct.map(([meaning, picture]) => (
        <li>
          <img src={pictureUrl(picture)} alt="" />
          {meaning}
        </li>
      ))}
    </ul>
  );
}

function Topics({ topics }: { topics: Sheet["rules"] }) {
  return (
    <dl class="topics">
      {topics.map(([topic, text]) => (
        <>
          <dt>{topic}</dt>
          <dd>{text}</dd>
        </>
      ))}
    </dl>
  );
}

function Card({ card }: { card: PieceCard }) {
  return (
    <li>
      <h3>
        <img src={pictureUrl(card.picture)} alt="" />
        <span>
          {card.name}{" "}
          <small>
            {card.symbol} · {card.worth}
          </small>
        </span>
      </h3>
      <img class="diagram" src={pictureUrl(card.diagram)} alt={`Where the ${card.name} moves`} />
      <p>{card.sentences.join(" ")}</p>
      <small>{card.notation}</small>
    </li>
  );
}

export function RuleSheet({ sheet }: { sheet: Sheet }) {
  return (
    <article class="sheet">
      <h1>{sheet.title}</h1>
      {sheet.warnings.length > 0 && (
        <ul class="warnings">
          {sheet.warnings.map((warning) => (
            <li>{warning}</li>
          ))}
        </ul>
      )}
      <div class="overview">
        <figure>
          <img src={pictureUrl(sheet.start)} alt="The start position" />
          <Key legend={sheet.legend} />
        </figure>
        <Topics topics={sheet.rules} />
      </div>
      <h2>Pieces</h2>
      <Key legend={sheet.cards.flatMap((card) => card.legend)} />
      <ul class="piece-cards">
        {sheet.cards.map((card) => (
          <Card card={card} />
        ))}
      </ul>
      <h2>Design</h2>
      <Topics topics={sheet.design} />
    </article>
  );
}

export function Rules({ study: { source } }: { study: Study }) {
  const { result, error } = useAnswer(source, (signal) => ask("rules", { game: source }, signal));
  return (
    <main class="wide">
      {error !== undefined && <p class="error">{messageOf(error)}</p>}
      {result && <RuleSheet sheet={result} />}
      {"text" in source && (
        <button onClick={() => (screen.value = { name: "paste", edited: source })}>Edit the definition</button>
      )}
    </main>
  );
}
