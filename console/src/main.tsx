import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/entity.css";
import "./styles/timeline.css";
import "./styles/source.css";
import "./styles/phone.css";

render(<App />, document.body);
