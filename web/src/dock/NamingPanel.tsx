import { Button } from "../parts/Button";
import type { Character } from "../protocol";
import { useTable } from "../table/client";
import { NAMEABLE } from "../table/naming";
import { t } from "../words/phrase";
import { Characters } from "./Characters";
import { HintButton } from "./HintButton";

export function NamingPanel() {
  const choice = useTable().choice.value;
  const naming = choice?.naming.value;
  if (!choice || !naming) return null;
  const { move, current } = naming;
  const guess = (character: Character) => {
    choice.naming.value = naming.guess(character);
  };
  return (
    <>
      <Characters label={t("action.guess")} choices={NAMEABLE} offers={() => current !== undefined} onChoose={guess} />
      <div class="row">
        <HintButton />
        {move && (
          <Button kind="gold" move="confirm" onClick={() => choice.name(move)}>
            {t("confirm.name")}
          </Button>
        )}
      </div>
    </>
  );
}
