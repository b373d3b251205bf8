import { go } from "../device/route";
import { Page } from "../home/Page";
import { Portrait } from "../parts/Art";
import { Icon } from "../parts/Icon";
import { Mistakes } from "../profile/Mistakes";
import { useGames } from "../profile/use-games";
import { isLearnt, isLesson, LESSON_CARDS, LESSONS, lessonPlace, lessonTitle, nextLesson } from "../table/lessons";
import { t } from "../words/phrase";
import { Lesson } from "./Lesson";
import "./lessons.css";

const REVIEWED_A_VISIT = 3;

/** The lesson with that name, or else the list of them all. */
export const LessonsPage = ({ name }: { name: string | null }) =>
  isLesson(name) ? <Lesson key={name} lesson={name} /> : <AllLessons />;

function AllLessons() {
  const [games = []] = useGames(REVIEWED_A_VISIT);
  return (
    <Page title={t("lessons")}>
      <p class="note">{t("lessons.about")}</p>
      <ol class="lessons">
        {LESSONS.map((lesson) => (
          <li key={lesson}>
            <button
              type="button"
              class="button plain"
              aria-current={lesson === nextLesson() && "step"}
              onClick={() => go(`lessons=${lesson}`)}
            >
              <Portrait character={LESSON_CARDS[lesson]} />
              <span>
                <b>{lessonTitle(lesson)}</b> <small>{lessonPlace(lesson)}</small>
              </span>
              {isLearnt(lesson) && (
                <span class="learnt">
                  <Icon name="tick" />
                  {t("lessons.learnt")}
                </span>
              )}
            </button>
          </li>
        ))}
      </ol>
      <Mistakes games={games} />
    </Page>
  );
}
