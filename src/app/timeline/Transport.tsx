import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { moveCursor, useStore } from '../state/store.ts';
import { IconButton } from '../ui/Button.tsx';
import { useKeys } from '../ui/use-keys.ts';

const STEP_MS = 1100;
/** A long scenario plays faster, so that it takes no longer than this. */
const LONGEST_PLAY_MS = 40_000;

interface TransportProps {
  readonly playing: boolean;
  readonly onPlaying: (playing: boolean) => void;
}

export function Transport({ playing, onPlaying }: TransportProps): ReactElement {
  const cursor = useStore((state) => state.cursor);
  const last = useStore((state) => state.scenario.steps.length);

  useEffect(() => {
    if (!playing) return undefined;
    const advance = (): void => (cursor < last ? moveCursor(cursor + 1) : onPlaying(false));
    const timer = setTimeout(advance, Math.min(STEP_MS, LONGEST_PLAY_MS / last));
    return () => clearTimeout(timer);
  }, [playing, cursor, last, onPlaying]);

  function toggle(): void {
    if (!playing && cursor === last) moveCursor(0);
    onPlaying(!playing);
  }

  const back = (): void => moveCursor(cursor - 1);
  const forward = (): void => moveCursor(cursor + 1);
  useKeys({ ArrowLeft: back, ArrowRight: forward, Home: () => moveCursor(0), End: () => moveCursor(last), k: toggle });
  return (
    <div role="group" aria-label="Playback" style={{ display: 'flex', marginLeft: -8 }}>
      <IconButton icon={ChevronLeft} label="Previous step" shortcut="←" onClick={back} />
      <IconButton icon={playing ? Pause : Play} label={playing ? 'Pause' : 'Play'} shortcut="K" onClick={toggle} />
      <IconButton icon={ChevronRight} label="Next step" shortcut="→" onClick={forward} />
    </div>
  );
}
