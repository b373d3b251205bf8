import { Button } from "../parts/Button";
import { CHARACTERS, type Character } from "../protocol";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";
import { Characters } from "./Characters";
import { HintButton } from "./HintButton";

export function NamingPanel() {
  const sitting = useSitting();
  const choosing = sitting.choosing.value;
  const naming = choosing?.naming.value;
  if (!choosing || !naming) return null;
  const { moves } = choosing.prompt;
  const { move, current } = naming;
  // The tutorial offers the right answer alone, and the choices must not give it away.
  const choices = CHARACTERS.filter((one) =>
    sitting.state.lesson ? one !== "peasant" : moves.some((offered) => offered.includes(one)),
  );
  const guess = (character: Character) => {
    choosing.naming.value = naming.guess(character);
  };
  return (
    <>
      <Characters label={t("action.guess")} choices={choices} offers={() => current !== undefined} onChoose={guess} />
      <div class="row">
        <HintButton />
        {move && (
          <Button kind="gold" move="confirm" onClick={() => choosing.name(move)}>
            {t("confirm.name")}
          </Button>
        )}
      </div>
    </>
  );
}
