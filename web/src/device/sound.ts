import { preferences } from "./storage";

/** [start in seconds, pitch in Hz, length in seconds]. The tunes are in the mode of Shur, on D. */
type Note = [number, number, number];

const TUNES = {
  yourMove: [
    [0, 587, 0.5],
    [0.13, 880, 0.8],
  ],
  claim: [
    [0, 392, 0.35],
    [0.1, 440, 0.5],
  ],
  challenge: [
    [0, 294, 0.3],
    [0.12, 320, 0.3],
    [0.24, 294, 0.6],
  ],
  good: [
    [0, 587, 0.3],
    [0.1, 698, 0.3],
    [0.2, 880, 0.6],
  ],
  bad: [
    [0, 349, 0.3],
    [0.14, 320, 0.3],
    [0.28, 220, 0.7],
  ],
  cards: [
    [0, 147, 0.15],
    [0.09, 165, 0.15],
    [0.18, 147, 0.15],
    [0.27, 196, 0.25],
  ],
  coins: [
    [0.6, 2093, 0.2],
    [0.7, 2637, 0.2],
    [0.82, 2349, 0.35],
  ],
  win: [
    [0, 587, 0.4],
    [0.15, 640, 0.4],
    [0.3, 698, 0.4],
    [0.45, 784, 0.4],
    [0.6, 880, 0.5],
    [0.9, 1175, 1.2],
  ],
} satisfies Record<string, Note[]>;

export type Tune = keyof typeof TUNES;

let audio: AudioContext | undefined;

// Browsers allow sound only after a tap.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preferences.sound.value || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") void audio.resume();
  });
}

export function play(tune: Tune): void {
  if (audio?.state !== "running" || !preferences.sound.value) return;
  for (const [start, pitch, length] of TUNES[tune] as Note[]) {
    const at = audio.currentTime + start;
    const string = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const pluck = new GainNode(audio);
    pluck.gain.setValueAtTime(pitch > 1500 ? 0.05 : 0.16, at);
    pluck.gain.exponentialRampToValueAtTime(0.001, at + length);
    string.connect(pluck).connect(audio.destination);
    string.start(at);
    string.stop(at + length);
  }
}

/** An iPhone's or iPad's silent mode mutes a page, which cannot tell that it is on. Only Safari has `standalone`. */
export const hasSilentMode = "standalone" in navigator && navigator.maxTouchPoints > 0;

/** Computers and Firefox for Android may have the function too, but there it does nothing. */
export const canVibrate =
  "vibrate" in navigator && navigator.userAgent.includes("Android") && !navigator.userAgent.includes("Firefox");

export function vibrate(): void {
  if (canVibrate && preferences.vibration.value && navigator.userActivation.hasBeenActive)
    navigator.vibrate([60, 40, 60]);
}
