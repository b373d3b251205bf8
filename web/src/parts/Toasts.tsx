import { Say } from "../words/phrase";
import { currentToast } from "../words/toast";
import "./toasts.css";

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {currentToast.value && (
        <p>
          <Say text={currentToast.value} />
        </p>
      )}
    </div>
  );
}
