import type { RenderableProps } from "preact";
import { go } from "../device/route";
import { usePageTitle } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import { t } from "../words/phrase";
import "./page.css";

/** A page that is one tap in from the front page. */
export function Page({ title, children }: RenderableProps<{ title: string }>) {
  usePageTitle(title);
  return (
    <div class="page">
      <header class="bar">
        <IconButton name="close" label={t("menu.home")} onClick={() => go("")} />
        <h1>{title}</h1>
        <LanguageSwitch />
      </header>
      <main>{children}</main>
    </div>
  );
}
