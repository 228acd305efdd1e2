import { Fragment, type ReactElement } from 'react';

/** Sets what stands between backticks as code. Nothing else is interpreted, so a repository's text stays text. */
export function Sentence({ text }: { readonly text: string }): ReactElement {
  return (
    <>
      {text.split(/`([^`]+)`/).map((part, index) => (
        <Fragment key={index}>{index % 2 ? <code style={{ overflowWrap: 'anywhere' }}>{part}</code> : part}</Fragment>
      ))}
    </>
  );
}
