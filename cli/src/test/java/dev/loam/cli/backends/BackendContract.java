package dev.loam.cli.backends;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.address.Addresses;
import dev.loam.model.address.ObjectAddress;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.state.Edit;
import dev.loam.model.state.Intent;
import dev.loam.model.state.Recorder;
import dev.loam.storage.disk.RealDisk;
import dev.loam.storage.journal.SharedJournal;
import dev.loam.storage.session.StateSession;
import dev.loam.storage.session.StateUse;
import dev.loam.storage.store.Backend;
import dev.loam.storage.store.LockInfo;
import dev.loam.storage.store.Shelf;
import dev.loam.storage.store.StateStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every remote backend does, with Terraform on the same server. */
abstract class BackendContract extends BackendFixture {
  BackendContract(String type) {
    super(type);
  }

  @Test
  void eachToolReadsWhatTheOtherWrote() throws Exception {
    takeTurnsWithThePeer();
  }

  void takeTurnsWithThePeer() throws Exception {

    Sandbox ours = ours();
    Sandbox theirs = theirs();
    String record = ".terraform/terraform.tfstate";
    assertThat(Files.readString(ours.folder.resolve(record)).strip())
        .isEqualTo(Files.readString(theirs.folder.resolve(record)).strip());

    ours.loam("apply", "-auto-approve");
    assertThat(terraform(theirs, "apply -auto-approve -var size=2", 0).out()).contains("1 added");
    assertThat(ours.loam("apply", "-auto-approve", "-var", "size=3").out()).contains("1 added");
    terraform(theirs, "plan -detailed-exitcode -var size=3", 0);
  }

  @Test
  void aStateMovesInAndOutAndOthersCanReadIt() throws Exception {
    Sandbox sandbox = checkout(settings(), THINGS);
    sandbox.shell("mv backend.tf backend.off", "");
    sandbox.loam("apply", "-auto-approve");
    String pulled = sandbox.loam("state", "pull").out();
    sandbox.shell("mv backend.off backend.tf", "");
    sandbox.loam("init", "-force-copy");
    assertThat(ours().loam("state", "pull").out()).isEqualTo(pulled);

    Sandbox reader =
        checkout(
            "",
            "data \"terraform_remote_state\" \"r\" {\nbackend = \"%s\"\nconfig = {\n%s\n}\n}\noutput \"seen\" { value = data.terraform_remote_state.r.outputs.size }\n"
                .formatted(type, settings()));
    assertThat(reader.write("backend.tf", "").loam("apply", "-auto-approve").folded())
        .contains("seen = 1");

    sandbox.write("backend.tf", "").loam("init", "-force-copy");
    assertThat(sandbox.folder.resolve("terraform.tfstate"))
        .content()
        .isEqualToIgnoringNewLines(pulled);
  }

  @Test
  void anEstateFindsTheRootThatALinkLeadsTo() throws Exception {
    String workspace = hasWorkspaces() ? "blue" : "default";
    Sandbox reader =
        checkout(
                "",
                "data \"terraform_remote_state\" \"r\" {\nbackend = \"%s\"\nworkspace = \"%s\"\nconfig = {\n%s\n}\n}\noutput \"seen\" { value = data.terraform_remote_state.r.outputs.size }\n"
                    .formatted(type, workspace, settings()))
            .write("backend.tf", "");
    Sandbox estate =
        checkout(settings(), THINGS)
            .write(
                "loam.hcl",
                "root \"up\" {\npath = \".\"\nworkspace = \"%s\"\n}\nroot \"reader\" { path = \"%s\" }\n"
                    .formatted(workspace, reader.folder));
    assertThat(estate.loam("all", "list").out()).contains("; reads up");
    estate.loam("all", "init");
    assertThat(estate.loam("all", "apply", "-auto-approve", "-var", "size=2").folded())
        .contains("+ seen = \"2\"");
    reader.loam("plan", "-detailed-exitcode");
  }

  @Test
  void evidenceTravelsWithTheJournal() throws Exception {
    Sandbox first = ours();
    first.loam("apply", "-auto-approve", "-var", "size=3");
    first.loam("apply", "-auto-approve", "-var", "size=2");
    assertThat((hasWorkspaces() ? ours() : first).loam("why", "terraform_data.a[1]").folded())
        .contains("Root cause: var.size");
  }

  @Test
  void workspacesAreShared() throws Exception {
    Sandbox ours = ours();
    if (!hasWorkspaces()) {
      assertThat(failure(ours, "workspace", "new", "blue")).contains("only the default workspace");
      return;
    }
    Sandbox theirs = theirs();
    ours.loam("workspace", "new", "blue");
    ours.loam("apply", "-auto-approve");
    terraform(theirs, "workspace new green", 0);
    assertThat(ours.loam("workspace", "list").folded().strip()).isEqualTo("default * blue green");
    terraform(theirs, "workspace select blue", 0);
    terraform(theirs, "plan -detailed-exitcode", 0);
    ours.loam("workspace", "delete", "green");
    assertThat(terraform(theirs, "workspace list", 0).folded().strip()).isEqualTo("default * blue");
  }

  @Test
  void ourLockKeepsBothToolsOut() throws Exception {
    holdTheLock();
  }

  void holdTheLock() throws Exception {

    Sandbox ours = ours();
    Sandbox theirs = theirs();
    try (StateStore store = backend(ours).open("default")) {
      LockInfo mine = LockInfo.create("OperationTypeApply", "");
      assertThat(store.tryLock(mine)).isNull();
      assertThat(store.isStillLocked()).isTrue();
      assertThat(failure(ours, "plan")).contains("Error acquiring the state lock", mine.who());
      assertThat(terraform(theirs, "plan", 1).folded()).contains("Error acquiring the state lock");
      if (store.locksOutliveProcesses()) {
        terraform(theirs, "force-unlock -force " + lockId(ours), 0);
        // The other tool may leave a pause before the next lock.
        ours.loam("plan", "-lock-timeout=30s");
        // An HTTP server cannot be asked.
        assertThat(store.isStillLocked()).isEqualTo(type.equals("http"));
        try {
          store.close();
        } catch (DiagnosticException e) {
          assertThat(e).hasMessageContaining("Cannot");
        }
      }
    }
    ours.loam("plan");
  }

  private static String lockId(Sandbox sandbox) {
    return failure(sandbox, "plan").replaceFirst(".* ID: (\\S+) .*", "$1");
  }

  @Test
  void theirLockKeepsUsOutUntilItIsForced() throws Exception {
    meetThePeersLock();
  }

  void meetThePeersLock() throws Exception {

    Sandbox ours = ours();
    Sandbox theirs = theirs();
    Path log = theirs.folder.resolve("log");
    Process asking = theirs.process("bash", "-c", "exec terraform apply >log 2>&1").start();
    try {
      Servers.await(() -> Files.readString(log).contains("Enter a value"));
      assertThat(failure(ours, "apply", "-auto-approve"))
          .contains("Error acquiring the state lock", "Who:");
    } finally {
      asking.destroyForcibly().waitFor();
    }
    try (StateStore store = backend(ours).open("default")) {
      if (store.locksOutliveProcesses()) {
        String id = lockId(ours);
        failure(ours, "force-unlock", "-force", "12345");
        ours.loam("force-unlock", "-force", id);
      } else {
        assertThat(failure(ours, "force-unlock", "-force", "1"))
            .contains("cannot be unlocked by force");
      }
    }
    ours.loam("apply", "-auto-approve", "-lock-timeout=30s");
    terraform(theirs, "plan -detailed-exitcode", 0);
  }

  @Test
  void aDeadRunsLockIsTakenOver() throws Exception {
    Sandbox ours = ours();
    StateStore store = backend(ours).open("default");
    assertThat(store.tryLock(ofDeadProcess())).isNull();
    if (!store.locksOutliveProcesses()) {
      // Such a lock ends with its connection, so there is nothing to take over.
      store.close();
    }
    assertThat(ours.loam("plan").folded().contains("Took over a dead run's lock"))
        .isEqualTo(store.locksOutliveProcesses());
  }

  @Test
  void onlyOneOfTwoRunsTakesOverADeadLock() throws Exception {
    raceForADeadLock();
  }

  void raceForADeadLock() throws Exception {
    Backend backend = backend(ours());
    StateStore dead = backend.open("default");
    assertThat(dead.tryLock(ofDeadProcess())).isNull();
    if (!dead.locksOutliveProcesses()) {
      dead.close();
      return;
    }
    try (StateStore slow = backend.open("default");
        StateStore quick = backend.open("default")) {
      LockInfo late = LockInfo.create("late", "");
      LockInfo seen = slow.tryLock(late);
      assertThat(quick.takeOver(seen, LockInfo.create("quick", ""))).isNull();
      assertThat(slow.takeOver(seen, late).operation()).isEqualTo("quick");
      assertThat(slow.tryLock(late).operation()).isEqualTo("quick");
    }
  }

  private static LockInfo ofDeadProcess() throws Exception {
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    LockInfo live = LockInfo.create("test", "");
    return new LockInfo(
        live.id(),
        live.operation(),
        live.info().replaceFirst("\\d+", "" + gone.pid()),
        live.who(),
        live.version(),
        live.created(),
        "");
  }

  @Test
  void anUnfinishedRunIsRecovered() throws Exception {
    Sandbox first = ours();
    String workspace = hasWorkspaces() ? "blue" : "default";
    first.loam("workspace", "select", "-or-create", workspace);
    first.loam("apply", "-auto-approve");
    boolean travels;
    StateStore store = backend(first).open(workspace);
    try (StateSession session =
        StateSession.open(
            store,
            new RealDisk(),
            new StateUse("test", true, Duration.ZERO, true, Duration.ofDays(1)),
            new Cancellation(),
            _ -> {},
            Log.OFF)) {
      travels = store.shelf() != null;
      Recorder recorder = session.record();
      recorder.begin(session.state(), List.of());
      Intent finished = create("terraform_data.a[1]");
      recorder.intend(finished);
      recorder.record(
          List.of(new Edit(finished.address(), session.state().objects().firstEntry().getValue())),
          finished);
      recorder.intend(create("terraform_data.a[2]"));
    }
    assertThat(travels).isEqualTo(hasWorkspaces());
    Sandbox next = travels ? ours() : first;
    if (travels) {
      assertThat(terraform(theirs(), "workspace list", 0).folded().strip())
          .isEqualTo("* default blue");
      next.loam("workspace", "select", workspace);
    }
    assertThat(next.loam("state", "list").out()).contains("a[1]");
    assertThat(next.loam("plan", "-var", "size=3").folded())
        // Where the journal cannot travel, the state was stored before the second call.
        .contains(travels ? "Recovered" : "Refreshing", "a[2], started", "1 to add");
    assertThat(next.loam("plan", "-var", "size=3").folded())
        .contains("a[2], started")
        .doesNotContain("Recovered");
    next.loam("state", "dismiss", "terraform_data.a[2]");
    assertThat(next.loam("plan").folded()).doesNotContain("Warning");
    try (StateStore after = backend(next).open(workspace)) {
      assertThat(travels ? after.shelf().blobs().list(after.shelf().prefix()) : List.<String>of())
          .allMatch(name -> name.contains("absorbed-") || name.endsWith("evidence"));
      assertThat(after.journal()).doesNotExist();
    }
  }

  @Test
  void theStateAndItsJournalAreEncrypted() throws Exception {
    Sandbox first = encrypting(FIXED_KEY);
    String workspace = hasWorkspaces() ? "blue" : "default";
    first.loam("workspace", "select", "-or-create", workspace);
    first.write(
        "stop.tf",
        """
        resource "terraform_data" "b" {
          input = "swordfish"
          provisioner "local-exec" { command = "kill -9 $PPID" }
          depends_on = [terraform_data.a]
        }
        """);
    first.shell("exec loam apply -auto-approve", "").expect(137);

    List<String> stored = new ArrayList<>();
    try (StateStore store = backend(first).open(workspace)) {
      stored.add(Files.readString(store.journal()));
      if (store.shelf() instanceof Shelf shelf) {
        SharedJournal shared = new SharedJournal(shelf);
        shared.list();
        stored.add(new String(shared.read(), UTF_8));
        stored.add(new String(store.read(), UTF_8));
      }
    }
    assertThat(stored)
        .allSatisfy(text ->
            assertThat(text)
                .contains("encrypted_data")
                .doesNotContain("terraform_data", "swordfish"));

    Sandbox next = hasWorkspaces() ? encrypting(FIXED_KEY) : first.write("stop.tf", "");
    next.loam("workspace", "select", workspace);
    next.environment.put("KEY", "AAAAAAAAAAAAAAAAAAAAAA==");
    assertThat(failure(next, "plan", "-lock=false")).contains("Decryption failed");
    next.environment.remove("KEY");
    assertThat(next.loam("apply", "-auto-approve", "-lock-timeout=30s").folded())
        .contains("Recovered", "0 added");
    try (StateStore store = backend(first).open(workspace)) {
      assertThat(new String(store.read(), UTF_8))
          .contains("encrypted_data")
          .doesNotContain("terraform_data");
    }
  }

  private static Intent create(String address) {
    return new Intent(
        new ObjectAddress(Addresses.instance(address), null), Intent.Kind.CREATE, Instant.now());
  }
}
