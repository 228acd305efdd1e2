import { FormattedMessage } from 'react-intl';

export function StatusBadge({ status }: { status: string }) {
  return (
    <span data-status={status}>
      <FormattedMessage id={`status.${status}`} />
    </span>
  );
}
