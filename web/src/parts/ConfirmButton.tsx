import { useState } from "preact/hooks";
import { Button } from "./Button";
import type { IconName } from "./Icon";
import { once } from "./taps";

interface Props {
  label: string;
  /** What the button says after the first tap. */
  confirmation: string;
  icon?: IconName;
  kind?: "plain" | "quiet";
  onConfirm: () => unknown;
}

/** For what cannot be undone: it takes a second tap. */
export function ConfirmButton({ label, confirmation, icon, kind = "plain", onConfirm }: Props) {
  const [isAsking, setAsking] = useState(false);
  function tap() {
    setAsking(!isAsking);
    if (isAsking) onConfirm();
  }
  return (
    <Button kind={isAsking ? "red" : kind} icon={icon} onClick={once(tap)}>
      {isAsking ? confirmation : label}
    </Button>
  );
}
