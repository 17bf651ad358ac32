import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { promisify } from "node:util";

/** A new database on the server that scripts/with-postgres.sh has started. */
export class Database {
  private readonly server = new URL(process.env.SPOKE_TEST_POSTGRES ?? "");
  private readonly name = `app_${randomBytes(8).toString("hex")}`;
  readonly url = `postgresql://${this.server.username}@${this.server.host}/${this.name}`;
  readonly variables = { PGPASSWORD: this.server.password };

  static async create(): Promise<Database> {
    const database = new Database();
    await database.onServer(`CREATE DATABASE ${database.name}`);
    return database;
  }

  async drop(): Promise<void> {
    await this.onServer(`DROP DATABASE ${this.name} WITH (FORCE)`);
  }

  private onServer(statement: string): Promise<unknown> {
    const psql = join(process.env.SPOKE_TEST_POSTGRES_BIN ?? "", "psql");
    return promisify(execFile)(psql, [`${this.server.href}/postgres`, "-c", statement]);
  }
}
