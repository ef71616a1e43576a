import { CircleAlert, X } from 'lucide-react';
import { IconButton } from '../common/controls.tsx';
import { cancelOpening, dismissFailure, useOpening } from '../store/opening.ts';

export function OpeningStatus() {
  const { attempt, failure } = useOpening();
  if (attempt) {
    const { name, progress } = attempt;
    return (
      <div className="opening" role="status">
        <div className="grow">
          <p className="clip">
            {progress?.stage === 'download' ? 'Downloading' : 'Opening'} <strong>{name}</strong>
          </p>
          <progress aria-label="Progress" value={progress?.fraction} />
        </div>
        <button onClick={cancelOpening}>Cancel</button>
      </div>
    );
  }
  if (!failure) return null;
  return (
    <div className="opening failed" role="alert">
      <CircleAlert className="bad" size={18} />
      <div className="grow">
        <strong>Could not open {failure.name}</strong>
        <p>{failure.message}</p>
      </div>
      <IconButton label="Dismiss" onClick={dismissFailure}>
        <X size={14} />
      </IconButton>
    </div>
  );
}
