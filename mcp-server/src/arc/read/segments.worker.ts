import { segmentReader } from '../../client/transcript/segments.ts';
import { serveBatches } from '../../platform/threads.ts';
import { excerpt } from '../findings/excerpt.ts';

void serveBatches(() => segmentReader(excerpt));
