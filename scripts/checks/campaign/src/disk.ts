import { mkdirSync, rmSync, statfsSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { outputOf, succeeds, until } from "./program.js";

const TOOLS = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" };
const UNMOUNT_MS = 60_000;

/** A real ext4 in a sparse file, so that it can fill up and lose power. Mounting it needs root. */
export class Disk {
  private readonly image: string;
  private readonly ballast: string;

  constructor(readonly directory: string) {
    this.image = `${directory}.ext4`;
    this.ballast = join(directory, "ballast");
  }

  async create(bytes: number): Promise<void> {
    mkdirSync(this.directory);
    writeFileSync(this.image, "");
    truncateSync(this.image, bytes);
    const options = ["-m", "0", "-J", "size=16", "-E", "lazy_journal_init=1"];
    await outputOf(TOOLS, "mkfs.ext4", "-q", ...options, this.image);
    await this.mount();
  }

  async mount(): Promise<void> {
    await outputOf(TOOLS, "mount", "-o", "loop,noinit_itable", this.image, this.directory);
  }

  /**
   * It waits for the last processes of a killed server to let go, and then for any sandbox that is
   * starting: that has a copy of every mount, and the next mount would get the same dead disk.
   */
  async unmount(): Promise<void> {
    const isReleased = async () => !(await outputOf(TOOLS, "losetup", "--associated", this.image));
    const isUnmounted = await until(() => succeeds(TOOLS, "umount", this.directory), UNMOUNT_MS);
    if (!isUnmounted || !(await until(isReleased, UNMOUNT_MS)))
      throw new Error(`${this.directory} is still in use`);
  }

  /** The kernel drops all that it has not written yet. Mounting it again replays the journal. */
  async cutPower(): Promise<void> {
    await outputOf(TOOLS, "xfs_io", "-x", "-c", "shutdown", this.directory);
    await this.unmount();
  }

  /** Leaves at most this much free. */
  async fill(spareBytes: number): Promise<void> {
    const { bavail, bsize } = statfsSync(this.directory);
    const length = String(bavail * bsize - spareBytes);
    // If the server takes some of the room first, this fails with the disk full, which is as good.
    await succeeds(TOOLS, "fallocate", "--length", length, this.ballast);
  }

  /** Synced, or a power cut would bring the ballast back. */
  async makeRoom(): Promise<void> {
    rmSync(this.ballast, { force: true });
    await outputOf(TOOLS, "sync", this.directory);
  }
}
