import { useState, type ReactNode } from 'react';
import type { Colour, Look, Participant, Shape } from '../api/types';
import { safeImage } from '../lib/safe-url';

/** Outlines on a 40-unit grid. A round stroke of the same colour softens their corners. */
const OUTLINES: Record<Shape, string> = {
  circle: 'M20 2a18 18 0 1 0 0 36 18 18 0 0 0 0-36z',
  'rounded-square':
    'M13 3h14a10 10 0 0 1 10 10v14a10 10 0 0 1-10 10H13A10 10 0 0 1 3 27V13A10 10 0 0 1 13 3z',
  square: 'M4 4h32v32H4z',
  hexagon: 'M20 2l16 9v18l-16 9-16-9V11z',
  diamond: 'M20 2l18 18-18 18L2 20z',
  shield: 'M20 2l15 5v13c0 9-6 15-15 18C11 35 5 29 5 20V7z',
  star: 'M20 2.5l6.4 10.2L38 15.6l-7.7 9.3.8 12L20 32.4 8.9 36.9l.8-12L2 15.6l11.6-2.9z',
  blob: 'M21 3c6-2 14 1 14 9 0 4 3 6 3 11 0 8-6 10-11 11-4 1-6 4-11 3C9 36 8 31 5 27 1 22 2 15 6 11c4-5 9-6 15-8z',
};

export const SHAPES = Object.keys(OUTLINES) as Shape[];
export const COLOURS: Colour[] = [
  'red',
  'orange',
  'amber',
  'lime',
  'green',
  'teal',
  'blue',
  'indigo',
  'violet',
  'pink',
  'slate',
];

const PLAIN_LOOK: Look = { shape: 'rounded-square', colour: 'slate' };
const graphemes = new Intl.Segmenter();

export function BotAvatar({ look, size }: { look: Look; size: number }): ReactNode {
  return (
    <svg
      className="avatar bot-avatar"
      data-colour={look.colour}
      viewBox="0 0 40 40"
      width={size}
      height={size}
      aria-hidden
    >
      <path className="outline" d={OUTLINES[look.shape]} />
      <path className="eyes" d="M15.5 17.5v4.5m9-4.5v4.5" />
    </svg>
  );
}

export function PersonAvatar({ name, size }: { name: string; size: number }): ReactNode {
  const words = name.split(/\s+/, size < 28 ? 1 : 2);
  const initials = words.map((word) => graphemes.segment(word).containing(0)?.segment).join('');
  const colour = COLOURS[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % COLOURS.length];
  return (
    <span
      className="avatar person-avatar"
      data-colour={colour}
      data-initials={initials}
      style={{ width: size, height: size, fontSize: Math.max(10, size * 0.37) }}
      aria-hidden
    />
  );
}

interface AvatarProps {
  who: Pick<Participant, 'type' | 'name' | 'avatar'>;
  size: number;
  imageUrl?: string | null;
}

export function Avatar({ who, size, imageUrl }: AvatarProps): ReactNode {
  const [isImageBroken, setIsImageBroken] = useState(false);
  const image = safeImage(imageUrl);
  if (who.type !== 'bot') return <PersonAvatar name={who.name} size={size} />;
  if (!image || isImageBroken) return <BotAvatar look={who.avatar ?? PLAIN_LOOK} size={size} />;
  return (
    <img
      className="avatar"
      src={image}
      width={size}
      height={size}
      alt=""
      referrerPolicy="no-referrer"
      onError={() => setIsImageBroken(true)}
    />
  );
}
