import "@fontsource-variable/vazirmatn";
import "@fontsource/lalezar";
import { render } from "preact";
import "./theme.css";
import { readCode, route } from "./device/route";
import { Home } from "./home/Home";
import { Toasts } from "./parts/Toasts";
import { TablePage } from "./sitting/TablePage";

function App() {
  const table = route.value.get("table");
  const watching = route.value.has("watch");
  return (
    <>
      {table === null ? (
        <Home />
      ) : (
        <TablePage key={`${table} ${watching}`} code={readCode(table)} watching={watching} />
      )}
      <Toasts />
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);
