import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { EmptyState } from './controls.tsx';

interface Props {
  /** The way back: it leaves whatever could not be drawn. */
  readonly exit: { readonly label: string; readonly take: () => void };
  readonly children: ReactNode;
}

interface State {
  readonly failure?: string;
}

/** Keeps a fault in one part of the page from blanking the rest. Work lives in the store, so none is lost. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: String(error) };
  }

  override render(): ReactNode {
    const { exit, children } = this.props;
    if (this.state.failure === undefined) return children;
    const recover = (): void => {
      exit.take();
      this.setState({ failure: undefined });
    };
    return (
      <EmptyState title="This could not be shown">
        <p role="alert">The fault is in Context Budget. Your edits and your scenario are kept.</p>
        <code>{this.state.failure}</code>
        <Button look="primary" onClick={recover}>
          {exit.label}
        </Button>
      </EmptyState>
    );
  }
}
