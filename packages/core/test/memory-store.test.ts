import { memoryStore } from '@sync/core';
import { storeConformance } from '@sync/testing';
import { test } from 'vitest';

storeConformance(test, memoryStore);
