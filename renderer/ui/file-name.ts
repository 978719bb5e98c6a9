const MAX_LENGTH = 80;

/** A name, without its extension, that every file system takes. */
export function safeFileName(text: string): string {
  const cleaned = text.replace(/[\p{Cc}<>:"/\\|?*·\s]+/gu, ' ').slice(0, MAX_LENGTH);
  return cleaned.toWellFormed().replace(/^[. ]+|[. ]+$/g, '') || 'Portolan';
}
