import { render } from "preact";
import { App } from "./screens/App";
import { attempt } from "./state/notices";
import { start } from "./state/startup";
import "./style/page.css";
import "./style/board.css";
import "./style/panels.css";
import "./style/games.css";

render(<App />, document.body);
attempt(start());
