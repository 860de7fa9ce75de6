import {render} from "preact";
import {followNews} from "./api/news";
import {App} from "./shell/app";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/pages.css";
import "./styles/editor.css";
import "./styles/timeline.css";

void followNews();
render(<App />, document.body);
