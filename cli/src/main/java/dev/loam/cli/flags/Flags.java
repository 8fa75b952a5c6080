package dev.loam.cli.flags;

import java.util.List;

/** The flags that several commands share. */
public final class Flags {
  public static final Flag JSON = Flag.toggle("json", "Print JSON for programs to read.");
  public static final Flag JSON_EVENTS =
      Flag.toggle("json", "Print each event as a line of JSON, for programs to read.");
  public static final Flag NO_COLOR = Flag.toggle("no-color", "Print no colour codes.");

  public static final Flag INPUT =
      Flag.toggle("input", "With -input=false, fail rather than ask for a missing value.");
  public static final Flag VAR =
      Flag.valued("var", "NAME=VALUE", "Set a root variable. May be repeated.");
  public static final Flag VAR_FILE =
      Flag.valued("var-file", "FILE", "Set root variables from a file. May be repeated.");
  public static final Flag LOCK =
      Flag.toggle(
          "lock",
          "With -lock=false, do not lock the state. Unsafe if others may run at the same time.");
  public static final Flag LOCK_TIMEOUT =
      Flag.valued("lock-timeout", "DURATION", "Wait this long for the lock, such as 30s.");
  public static final Flag STATE =
      Flag.valued("state", "FILE", "Use this state file. Local backend only.");
  public static final Flag STATE_OUT =
      Flag.valued(
          "state-out",
          "FILE",
          "Write the state here, and only read the other. Local backend only.");
  public static final Flag BACKUP =
      Flag.valued(
          "backup",
          "FILE",
          "Keep the previous state here, or nowhere with \"-\". Local backend only.");
  public static final Flag PARALLELISM =
      Flag.valued(
          "parallelism", "N", "Work on at most this many objects at once. The default is 10.");
  public static final Flag TARGET =
      Flag.valued(
          "target",
          "ADDRESS",
          "Limit the run to this module, resource or instance and what it needs. May be repeated.");
  public static final Flag TARGET_FILE =
      Flag.valued(
          "target-file", "FILE", "Read addresses for -target from this file, one to a line.");
  public static final Flag EXCLUDE =
      Flag.valued(
          "exclude",
          "ADDRESS",
          "Leave out this module, resource or instance and what needs it. May be repeated.");
  public static final Flag EXCLUDE_FILE =
      Flag.valued(
          "exclude-file", "FILE", "Read addresses for -exclude from this file, one to a line.");
  public static final Flag REPLACE =
      Flag.valued(
          "replace",
          "ADDRESS",
          "Replace this instance even if it needs no change. May be repeated.");
  public static final Flag DESTROY =
      Flag.toggle("destroy", "Plan to destroy every managed object.");
  public static final Flag REFRESH =
      Flag.toggle(
          "refresh", "With -refresh=false, trust the state instead of reading the real objects.");
  public static final Flag REFRESH_ONLY =
      Flag.toggle("refresh-only", "Plan only to bring the state up to date with the real objects.");
  public static final Flag INVOKE =
      Flag.valued(
          "invoke", "ADDRESS", "Run this action, or this instance of it, and change nothing.");
  public static final Flag AUTO_APPROVE = Flag.toggle("auto-approve", "Do not ask for approval.");

  public static final Flag TEST_DIRECTORY =
      Flag.valued(
          "test-directory",
          "FOLDER",
          "Where test files are, besides the working folder. The default is \"tests\".");

  /** It concerns only HCP Terraform's backend, so there is never anything to ignore. */
  public static final Flag IGNORE_REMOTE_VERSION = Flag.toggle("ignore-remote-version", "");

  public static final List<Flag> VARIABLES = List.of(VAR, VAR_FILE);
  public static final List<Flag> LOCKING = List.of(LOCK, LOCK_TIMEOUT);

  /** Those of every command that walks the configuration with providers. */
  public static final List<Flag> RUN =
      List.of(
          VAR,
          VAR_FILE,
          TARGET,
          TARGET_FILE,
          EXCLUDE,
          EXCLUDE_FILE,
          PARALLELISM,
          INPUT,
          LOCK,
          LOCK_TIMEOUT,
          STATE,
          STATE_OUT,
          BACKUP,
          JSON_EVENTS,
          NO_COLOR);

  /** Those that shape a plan. */
  public static final List<Flag> PLANNING =
      List.of(DESTROY, REFRESH_ONLY, REFRESH, REPLACE, INVOKE);

  private Flags() {}
}
