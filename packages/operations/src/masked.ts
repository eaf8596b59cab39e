/** Takes the password out of each URL. */
export function masked(text: string): string {
  return text.replace(/(:\/\/[^\s:/]*:)\S*@/g, '$1***@');
}
