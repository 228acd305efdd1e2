import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { workIds } from './saved/shelf.ts';

interface Found {
  readonly ids: readonly string[];
  readonly Row: ComponentType<{ readonly id: string }>;
}

async function findSavedWork(): Promise<Found | undefined> {
  const ids = await workIds();
  return ids.length === 0 ? undefined : { ids, Row: (await import('./saved/SavedWorkRow.tsx')).SavedWorkRow };
}

/** Edits left in this browser, for the start screen. Most visits have none, and then load nothing more. */
export function SavedWorkList(): ReactElement | null {
  const [found, setFound] = useState<Found>();
  // A browser that forbids storage has nothing to list.
  useEffect(() => void findSavedWork().then(setFound, () => undefined), []);
  if (!found) return null;
  return (
    <>
      {found.ids.map((id) => (
        <found.Row key={id} id={id} />
      ))}
    </>
  );
}
