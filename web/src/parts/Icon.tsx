const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 6.5C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5V20",
  log: "M7 3h12v15a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3v-1h10v1a3 3 0 0 0 3 3M7 3v14M11 8h4M11 12h4",
  left: "M19.5 14a8 8 0 1 1-1.2-7M19.5 2.5v5h-5",
  right: "M4.5 14a8 8 0 1 0 1.2-7M4.5 2.5v5h5",
  across: "M8 21V3M4 7l4-4 4 4M16 3v18M12 17l4 4 4-4",
  eye: "M2 12c3-5 6.5-7 10-7s7 2 10 7c-3 5-6.5 7-10 7s-7-2-10-7zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  tick: "M4 13l5 5L20 7",
  crown: "M4 19h16l1.5-12-5.5 4.5L12 4 8 11.5 2.5 7z",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-4 4-6 8-6s7 2 8 6",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c1-3.5 3.5-5 7-5s6 1.5 7 5M16 5a3.5 3.5 0 0 1 0 7M19 15.5c1.5 1 2.5 2.5 3 4.5",
  away: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  up: "M12 20V5M6 11l6-6 6 6",
  plus: "M12 5v14M5 12h14",
  copy: "M9 9h11v12H9zM5 15H4V3h11v2",
  share: "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  phone: "M7 2h10v20H7zM11 18h2",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  exit: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z",
  chart: "M3 4v16h18M7 15l4-6 4 3 5-7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  keypad: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ name, label, onClick }: { name: IconName; label: string; onClick: () => void }) {
  return (
    <button type="button" class={`icon-button icon-${name}`} aria-label={label} title={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
