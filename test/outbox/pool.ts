import pg from 'pg';

export function openPool(url: string, options?: pg.PoolConfig) {
  // The pool replaces an idle connection that breaks, but throws the error if nobody listens.
  return new pg.Pool({ connectionString: url, ...options }).on('error', () => {});
}

export async function inTransaction<T>(pool: pg.Pool, work: (tx: pg.PoolClient) => T): Promise<Awaited<T>> {
  const client = await pool.connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}
