import { useEffect } from 'react';
import type { FrameOutline } from '../../api/outline.ts';
import { selectDraw, useSelection } from '../store/selection.ts';

export function useSteppingKeys(outline: FrameOutline): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isOwnKey(event)) return;
      const draw = destination(event, useSelection.getState().draw, outline);
      if (draw === undefined) return;
      event.preventDefault();
      selectDraw(draw);
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [outline]);
}

/** A drop-down keeps the focus after a choice, so left and right must go on stepping there. */
function isOwnKey({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return key !== 'ArrowLeft' && key !== 'ArrowRight';
  return target instanceof HTMLInputElement;
}

function destination({ key, shiftKey }: KeyboardEvent, draw: number, { passes, contexts }: FrameOutline) {
  const stride = shiftKey ? 10 : 1;
  switch (key) {
    case 'ArrowLeft':
    case 'ArrowUp':
      return draw - stride;
    case 'ArrowRight':
    case 'ArrowDown':
      return draw + stride;
    case 'PageUp':
      return passes.findLast(({ last }) => last < draw)?.last ?? 0;
    case 'PageDown':
      return passes.find(({ last }) => last > draw)?.last ?? draw;
    case 'Home':
      return 0;
    case 'End':
      return contexts - 1;
    default:
      return undefined;
  }
}
