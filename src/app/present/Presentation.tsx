import type { ReactElement } from 'react';
import { useAnswer } from '../engine/use-answer.ts';
import { SessionSlides } from './SessionSlides.tsx';

export function Presentation(): ReactElement | undefined {
  const session = useAnswer('overview').data?.session;
  return session && <SessionSlides session={session} />;
}
