import { Button } from "../parts/Button";
import { CHARACTERS, type Character } from "../protocol";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";
import { Characters } from "./Characters";
import { HintButton } from "./HintButton";

export function NamingPanel() {
  const choosing = useSitting().choosing.value;
  const naming = choosing?.naming.value;
  if (!choosing || !naming) return null;
  const { moves } = choosing.prompt;
  const { move, current } = naming;
  const word = current ? naming.spots.indexOf(current) + 1 : -1;
  const offers = (character: Character) => moves.some((offered) => offered.split(" ")[word] === character);
  const guess = (character: Character) => {
    choosing.naming.value = naming.guess(character);
  };
  return (
    <>
      <Characters
        label={t("action.guess")}
        choices={CHARACTERS.filter((one) => moves.some((offered) => offered.includes(one)))}
        offers={offers}
        onChoose={guess}
      />
      <div class="row">
        <HintButton />
        {move && (
          <Button kind="gold" move="confirm" onClick={() => choosing.answer(move)}>
            {t("confirm.name")}
          </Button>
        )}
      </div>
    </>
  );
}
