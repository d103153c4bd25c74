import {
  Bird,
  ChefHat,
  Fish,
  Flower2,
  type IconNode,
  Landmark,
  MapPin,
  Music,
  Palette,
  PawPrint,
  Sailboat,
  Telescope,
  Volleyball,
  Wine,
} from "lucide";
import { h } from "preact";
import type { Subject } from "./library.js";

const SUBJECTS: Record<Subject, { shape: IconNode; hue: number }> = {
  birds: { shape: Bird, hue: 175 },
  music: { shape: Music, hue: 310 },
  kitchen: { shape: ChefHat, hue: 55 },
  space: { shape: Telescope, hue: 275 },
  pets: { shape: PawPrint, hue: 80 },
  sport: { shape: Volleyball, hue: 30 },
  garden: { shape: Flower2, hue: 140 },
  myths: { shape: Landmark, hue: 100 },
  ocean: { shape: Fish, hue: 235 },
  travel: { shape: MapPin, hue: 205 },
  drinks: { shape: Wine, hue: 5 },
  boats: { shape: Sailboat, hue: 255 },
  art: { shape: Palette, hue: 340 },
};

/** A style that gives an element its subject's colour. */
export const getSubjectStyle = (subject: Subject) => ({ "--hue": SUBJECTS[subject].hue });

export function Icon({ shape }: { shape: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shape.map(([tag, attributes]) => h(tag, { ...attributes }))}
    </svg>
  );
}

export function SubjectIcon({ subject }: { subject: Subject }) {
  return (
    <span class="subject" style={getSubjectStyle(subject)}>
      <Icon shape={SUBJECTS[subject].shape} />
    </span>
  );
}

/** Unless it is a toggle, it ignores the second click of a double click, which could hit the button that replaced it. */
export function IconButton(props: { shape: IconNode; label: string; pressed?: boolean; onClick(): void }) {
  const { shape, label, pressed } = props;
  const onClick = ({ detail }: MouseEvent) => (detail < 2 || pressed !== undefined) && props.onClick();
  return (
    <button type="button" class="round" title={label} aria-label={label} aria-pressed={pressed} onClick={onClick}>
      <Icon shape={shape} />
    </button>
  );
}
