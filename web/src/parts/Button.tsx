import type { ComponentChildren } from "preact";
import { Say } from "../words/phrase";
import "./button.css";
import { Icon, type IconName } from "./Icon";

interface Props {
  children: ComponentChildren;
  /** Without one, the button submits its form. */
  onClick?: () => void;
  kind?: "gold" | "red" | "plain" | "quiet";
  icon?: IconName;
  disabled?: boolean;
  pressed?: boolean;
  /** The move that it plays, or the first word of it. */
  move?: string;
  class?: string;
}

export function Button({ children, onClick, kind = "plain", icon, disabled, pressed, move, class: more = "" }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${kind} ${more}`}
      disabled={disabled}
      aria-pressed={pressed}
      data-move={move}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {typeof children === "string" ? <Say text={[children]} /> : <span>{children}</span>}
    </button>
  );
}
