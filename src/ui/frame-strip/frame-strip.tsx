import './frame-strip.css';
import { useLayoutEffect, useMemo, useRef, useState, type PointerEvent } from 'react';
import { plural } from '../common/format.ts';
import { useSize } from '../common/use-size.ts';
import { barLengths } from '../counters/bar-scale.ts';
import { useCapture } from '../store/capture.ts';
import { selectDraw, useSelection } from '../store/selection.ts';
import { paintStrip } from './paint-strip.ts';
import { contextAt, contextCentre, layOutSegments } from './segments.ts';

export function FrameStrip() {
  const { passes, summaries } = useCapture('outline');
  const counters = useCapture('counters')?.draws;
  const draw = useSelection((selection) => selection.draw);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const segments = useMemo(() => layOutSegments(passes, size.width), [passes, size.width]);
  const bars = useMemo(() => barLengths(counters ?? []), [counters]);
  const [pointerX, setPointerX] = useState<number>();

  useLayoutEffect(() => {
    paintStrip(canvas.current!, size, segments, bars);
  }, [size, segments, bars]);
  const selected = segments.find(({ last }) => draw <= last) ?? segments[0];

  function follow({ clientX, currentTarget, pointerId }: PointerEvent) {
    const x = clientX - currentTarget.getBoundingClientRect().left;
    setPointerX(x);
    if (currentTarget.hasPointerCapture(pointerId)) selectDraw(contextAt(segments, x));
  }

  function tip(x: number) {
    const hovered = contextAt(segments, x);
    const shaded = counters?.[hovered].fragmentsShaded;
    return (
      <div
        className="strip-tip"
        style={x < size.width / 2 ? { left: Math.max(x, 0) } : { right: Math.max(size.width - x, 0) }}
      >
        <span className="mono dim">{hovered}</span>
        <span className="clip">{summaries[hovered].name}</span>
        {Boolean(shaded) && <span className="dim">{plural(shaded ?? 0, 'fragment')} shaded · counted</span>}
      </div>
    );
  }

  return (
    <div className="frame-strip">
      <div className="strip-labels">
        {segments.map(({ name, first, last, left, width }) => (
          <button
            key={first}
            className="link"
            style={{ left, width }}
            title={`Go to the end of ${name}`}
            onClick={() => selectDraw(last)}
          >
            <span className="clip">{name}</span>
          </button>
        ))}
      </div>
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        aria-label="Frame strip"
        aria-valuemin={0}
        aria-valuemax={summaries.length - 1}
        aria-valuenow={draw}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={follow}
        onPointerLeave={() => setPointerX(undefined)}
      />
      <div className="strip-rest" style={{ width: size.width - contextCentre(selected, draw) + 1.5 }} />
      {pointerX !== undefined && tip(pointerX)}
    </div>
  );
}
