import { z } from 'zod';

// Imported first: the content security policy forbids eval, and zod looks at this as each schema is declared.
z.config({ jitless: true });
