package dev.loam.cli.workers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.backends.Servers;
import dev.loam.workers.temporal.Queues;
import io.temporal.activity.ActivityInterface;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 6, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  static final String QUICK = "-worker-timeout=4s";
  static final String SECRET = "hunter2-very-secret";

  static Fleet fleet;
  static Fleet.Running usual;

  @TempDir Path temporary;
  Sandbox box;

  @BeforeAll
  static void start(@TempDir Path shared) throws Exception {
    fleet = new Fleet(shared);
    usual = fleet.worker("default", "WHERE", "on-the-worker").await("serves the pool");
  }

  @AfterAll
  static void stop() throws Exception {
    if (fleet != null) {
      fleet.close();
    }
  }

  @BeforeEach
  void enter() throws IOException {
    box = fleet.sandbox(temporary);
  }

  Sandbox.Result loam(int status, String input, String... words) {
    return box.loam(List.of(words), input).expect(status);
  }

  /**
   * A root with its state in S3. In the body, {@code @} stands for a folder that the test and the
   * workers share.
   */
  void root(String name, String pool, String body) throws IOException {
    box.write(
        name + "/main.tf",
        """
        terraform {
          %s
          backend "s3" {
            bucket                      = "estates"
            key                         = "%s"
            use_lockfile                = true
            use_path_style              = true
            skip_credentials_validation = true
            skip_requesting_account_id  = true
          }
        }
        """
                .formatted(
                    body.contains("fake_")
                        ? "required_providers { fake = { source = \"example.test/loam/fake\" } }"
                        : "",
                    name)
            + body.replace("@", temporary + "/"));
    Files.writeString(
        box.folder.resolve("loam.hcl"),
        "root \"%s\" {\n  pool = \"%s\"\n}\n".formatted(name, pool),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  /**
   * Two objects, the first of which waits for the file "go". Each adds a line to the file "made".
   */
  static final String SLOW =
      """
      resource "terraform_data" "first" {
        provisioner "local-exec" { command = "echo first >> @made; until [ -e @go ]; do sleep 0.1; done" }
      }
      resource "terraform_data" "second" {
        input = terraform_data.first.id
        provisioner "local-exec" { command = "echo second >> @made" }
      }
      """;

  void awaitFile(String name) throws Exception {
    Fleet.until(
        () -> Files.exists(temporary.resolve(name)),
        () -> name + "; the worker said:\n" + usual.printed());
  }

  void touch(String name) throws IOException {
    Files.createFile(temporary.resolve(name));
  }

  List<String> made() throws IOException {
    return Files.readAllLines(temporary.resolve("made"));
  }

  void assertNothingIsLeft(String run) throws Exception {
    assertThat(fleet.store.resolve(run)).doesNotExist();
    assertThat(fleet.request("GET", "/estates"))
        .contains("ListBucketResult")
        .doesNotContain(".tflock");
  }

  @Test
  void outputApprovalAndSavedPlansAreAsInOneProcessAndNoSecretReachesTemporal() throws Exception {
    box.write(
            "net/main.tf",
            """
            terraform {
              backend "local" {}
            }
            variable "password" { sensitive = true }
            variable "size" {}
            module "name" { source = "../modules/name" }
            resource "terraform_data" "net" {
              triggers_replace = [module.name.text, var.size]
              provisioner "local-exec" { command = "echo $WHERE$LOAM_STORE_KEY > where.txt" }
            }
            output "id" { value = terraform_data.net.id }
            output "password" {
              value     = var.password
              sensitive = true
            }
            """)
        .write(
            "modules/name/main.tf",
            "output \"text\" { value = file(\"${path.module}/../../shared/name.txt\") }")
        .write("shared/name.txt", "a-plain-name")
        .write("sizes.tfvars", "size = 1")
        .write(
            "app/main.tf",
            """
            terraform {
              backend "local" {}
            }
            data "terraform_remote_state" "net" {
              backend = "local"
              config  = { path = "../net/terraform.tfstate" }
            }
            resource "terraform_data" "app" {
              triggers_replace = data.terraform_remote_state.net.outputs
            }
            """);
    box.environment.put("TF_VAR_password", SECRET);
    box.loam("all", "init");
    String sizes = "-var-file=" + box.folder.resolve("sizes.tfvars");

    Sandbox.Result refused = loam(1, "no\n", "all", "apply", sizes);
    assertThat(refused.out())
        .contains("a-plain-name", "Apply cancelled.")
        .isEqualTo(loam(1, "no\n", "all", "apply", "-temporal=", sizes).out());
    assertThat(loam(0, "yes\n", "all", "apply", sizes).out())
        .contains("Apply complete! Resources: 2 added");
    assertThat(box.folder.resolve("net/where.txt")).hasContent("on-the-worker");

    String local =
        loam(2, "", "all", "plan", "-detailed-exitcode", "-var=size=2", "-out=saved", "-temporal=")
            .out();
    Files.delete(box.folder.resolve("saved"));
    assertThat(loam(2, "", "all", "plan", "-detailed-exitcode", "-var=size=2", "-out=saved").out())
        .isEqualTo(local)
        .doesNotContain(SECRET);
    Sandbox.Result applied = loam(0, "", "all", "apply", "-json", "saved");
    assertThat(applied.out().lines())
        .allMatch(line -> line.startsWith("{") && line.endsWith("}"))
        .filteredOn(line ->
            line.contains("\"apply_complete\"")
                && line.contains("\"resource_type\":\"terraform_data\""))
        .hasSize(4);
    assertThat(loam(1, "", "all", "apply", "saved").folded()).contains("Saved plan is stale");
    loam(0, "", "all", "plan", "-detailed-exitcode", "-var=size=2", "-temporal=");

    Sandbox.Result failed = loam(1, "", "all", "plan");
    assertThat(failed.err())
        .contains("No value for required variable")
        .endsWith(loam(1, "", "all", "plan", "-temporal=").err());
    assertNothingIsLeft(Fleet.runIn(applied.err()));
    assertThat(box.folder.resolve("net")).isDirectoryNotContaining("glob:**/.loam-*");
    assertThat(box.loam("all", "runs").out())
        .containsPattern(Fleet.runIn(applied.err()) + ".*all apply.*ended with status 0");

    try (Onlooker temporal = new Onlooker()) {
      assertThat(temporal.client.listExecutions("ExecutionStatus = 'Completed'"))
          .isNotEmpty()
          .allMatch(each -> each.getHistoryLength() < 50);
      List<String> histories =
          temporal
              .client
              .listExecutions("")
              .map(each ->
                  temporal
                      .client
                      .fetchHistory(each.getExecution().getWorkflowId())
                      .getHistory()
                      .toByteString()
                      .toString(ISO_8859_1))
              .toList();
      assertThat(histories)
          .anyMatch(each -> each.contains("LoamConduct"))
          .anyMatch(each -> each.contains("LoamWork"));
      assertThat(histories)
          .allSatisfy(each ->
              assertThat(each)
                  .hasSizeLessThan(20_000)
                  .doesNotContain(SECRET, Fleet.KEY, "a-plain-name", "terraform_data", "size=2"));
    }
  }

  static final class Onlooker implements AutoCloseable {
    final WorkflowClient client =
        WorkflowClient.newInstance(
            WorkflowServiceStubs.newServiceStubs(
                WorkflowServiceStubsOptions.newBuilder().setTarget(fleet.address).build()));

    @Override
    public void close() {
      client.getWorkflowServiceStubs().shutdownNow();
    }
  }

  @Test
  void aKilledWorkersRootGoesOnOnlyIfNothingIsUnsettled() throws Exception {
    root(
        "doubtful",
        "frail",
        """
        resource "fake_thing" "cut" {
          name     = "cut"
          wait_for = "@go"
        }
        """);
    // Its second object is held up before the provider is asked to make it.
    root(
        "settled",
        "frail",
        """
        resource "terraform_data" "first" {
          provisioner "local-exec" { command = "echo first >> @made" }
        }
        resource "fake_thing" "later" {
          name     = "later"
          value    = terraform_data.first.id
          during   = "plan"
          only_if  = "@made"
          wait_for = "@go"
        }
        """);
    root("bystander", "default", "resource \"terraform_data\" \"a\" {}\n");
    // The lock on its local state dies with the worker, before its turn has come.
    box.write("near/main.tf", "resource \"terraform_data\" \"a\" {}\n");
    Files.writeString(
        box.folder.resolve("loam.hcl"),
        "root \"near\" {\n  pool  = \"frail\"\n  after = [root.settled]\n}\n",
        StandardOpenOption.APPEND);
    Fleet.Running frail = fleet.worker("frail");
    box.loam("all", "init");
    frail.await("serves the pool");
    Fleet.Running client = fleet.client(box, "all", "apply", "-auto-approve", QUICK);
    Fleet.until(
        () ->
            !client.process().isAlive()
                || (fleet.calls("create fake_thing cut") == 1
                    && box.loam("-chdir=settled", "state", "pull").out() instanceof String state
                    && state.contains("\"first\"")
                    && !state.contains("tainted")),
        client::printed);
    frail.kill();
    touch("go");
    Fleet.Running heir = fleet.worker("frail");

    assertThat(client.end(1).folded())
        .contains(
            "This root's worker was lost",
            "An unfinished create may have left an object",
            "fake_thing.cut",
            "Took over from a lost worker",
            "In all: 4 added");
    assertThat(fleet.calls("create fake_thing cut")).isOne();
    assertThat(fleet.calls("create fake_thing later")).isOne();
    assertThat(made()).containsExactly("first");
    assertNothingIsLeft(client.run());
    assertThat(box.loam("-chdir=settled", "state", "list").out())
        .isEqualTo("fake_thing.later\nterraform_data.first\n");
    assertThat(box.loam("-chdir=bystander", "state", "list").out()).isEqualTo("terraform_data.a\n");
    assertThat(box.loam("-chdir=near", "state", "list").out()).isEqualTo("terraform_data.a\n");
    heir.signal("TERM");
    heir.end(0);
  }

  @Test
  void aPausedWorkerStartsAndWritesNothingWhenItWakes() throws Exception {
    root("paused", "sleepy", SLOW);
    Fleet.Running sleepy = fleet.worker("sleepy");
    box.loam("all", "init");
    sleepy.await("serves the pool");
    Fleet.Running client = fleet.client(box, "all", "apply", "-auto-approve", QUICK);
    awaitFile("made");
    Fleet.Running heir = fleet.worker("sleepy");
    Fleet.until(
        () -> box.loam("-chdir=paused", "state", "pull").out().contains("tainted"),
        client::printed);
    sleepy.signal("STOP");
    touch("go");

    // It was the conductor too.
    assertThat(client.end(1).folded())
        .contains(
            "This root's worker was lost", "terraform_data.first: it was created, and is tainted")
        .containsOnlyOnce("Plan: 2 to add");
    String state = box.loam("-chdir=paused", "state", "pull").out();
    sleepy.signal("CONT");
    sleepy.await("no longer holds the lock");
    sleepy.signal("TERM");
    sleepy.end(0);
    assertThat(made()).containsExactly("first");
    assertThat(box.loam("-chdir=paused", "state", "pull").out())
        .isEqualTo(state)
        .contains("tainted");
    assertThat(fleet.request("GET", "/estates")).doesNotContain(".tflock", "paused.loam-journal/0");
    heir.kill();
  }

  @Test
  void theRunOutlivesItsClientAndAnotherCanApproveIt() throws Exception {
    root("orphan", "default", SLOW);
    box.loam("all", "init");
    Fleet.Running first = fleet.client(box, "all", "apply").await("Enter a value");
    String run = first.run();
    first.kill();
    Fleet.until(
        () ->
            box.loam("all", "runs").out().matches("(?s).*" + run + "[^\n]*waiting for approval.*"),
        () -> "the listing");
    try (Stream<Path> files = Files.list(fleet.store.resolve(run))) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(file ->
              assertThat(file)
                  .binaryContent()
                  .asString(ISO_8859_1)
                  .doesNotContain("terraform_data"));
    }

    Fleet.Running second = fleet.client(box, "all", "attach", run).await("Enter a value");
    second.process().getOutputStream().write("yes\n".getBytes(UTF_8));
    second.process().getOutputStream().flush();
    awaitFile("made");
    second.kill();
    touch("go");
    Fleet.until(
        () -> box.loam("all", "runs").out().matches("(?s).*" + run + "[^\n]*attach to see.*"),
        () -> "the end");

    assertThat(box.loam("all", "attach", run).out())
        .contains("Plan: 2 to add", "Apply complete! Resources: 2 added");
    assertThat(made()).containsExactly("first", "second");
    assertNothingIsLeft(run);
    assertThat(box.loam("all", "attach", run).err()).contains("ended with status 0");
  }

  @Test
  void theRunOutlivesItsServer() throws Exception {
    root("steady", "default", SLOW);
    box.loam("all", "init");
    Fleet.Running client = fleet.client(box, "all", "apply", "-auto-approve", QUICK);
    awaitFile("made");
    fleet.stopServer();
    try {
      Thread.sleep(4500);
      touch("go");
      Thread.sleep(1000);
      assertThat(made()).as("without a heartbeat").containsExactly("first");
    } finally {
      fleet.startServer();
    }

    assertThat(client.end(0).folded())
        .containsOnlyOnce("Plan: 2 to add")
        .contains("Apply complete! Resources: 2 added");
    assertThat(made()).containsExactly("first", "second");
    assertThat(box.loam("-chdir=steady", "state", "list").out().lines()).hasSize(2);
  }

  @Test
  void anInterruptOrACancelStopsTheRunInGoodOrder() throws Exception {
    root("halted", "default", SLOW);
    box.loam("all", "init");
    for (boolean interrupt : List.of(true, false)) {
      Files.deleteIfExists(temporary.resolve("made"));
      Fleet.Running client = fleet.client(box, "all", "apply", "-auto-approve");
      awaitFile("made");
      if (interrupt) {
        client.signal("TERM");
      } else {
        box.loam("all", "cancel", client.run());
      }
      assertThat(client.end(1).folded()).contains("The apply did not finish");
      assertThat(made()).containsExactly("first");
      assertNothingIsLeft(client.run());
    }
  }

  @Test
  void aPoolUsesItsOwnCredentialsAndAStoreInS3() throws Exception {
    String store = "s3://estates/store?use_path_style=true";
    Fleet.Running vault =
        fleet.worker("vault", "LOAM_STORE", store, "TF_VAR_token", "only-in-the-pool");
    root(
        "private",
        "vault",
        "variable \"token\" {}\nresource \"terraform_data\" \"a\" { input = var.token }\n");
    box.loam("all", "init", "-backend=false");
    vault.await("serves the pool");

    assertThat(loam(1, "", "all", "plan").folded())
        .contains("A worker refused the run", "The store lacks");
    box.environment.putAll(Map.of("LOAM_STORE", store, "LOAM_STORE_KEY", "another"));
    assertThat(loam(1, "", "all", "plan").folded())
        .contains("A worker refused the run", "Cannot decrypt the store");
    box.environment.put("LOAM_STORE_KEY", Fleet.KEY);
    assertThat(box.loam("all", "apply", "-auto-approve").out())
        .contains("only-in-the-pool", "1 added");
    assertThat(fleet.request("GET", "/estates"))
        .contains("<Key>private</Key>")
        .doesNotContain("store/");

    vault.kill();
  }

  @Test
  void aPoolWithoutAWorkerOfThisVersionIsRefused() throws Exception {
    root("served", "default", "resource \"terraform_data\" \"a\" {}\n");
    root("unserved", "nobody", "");
    box.loam("all", "init");
    Sandbox.Result result = loam(1, "", "all", "apply", "-auto-approve");
    assertThat(result.folded())
        .contains("No worker serves the pool nobody")
        .doesNotContain("will be created");
    assertNothingIsLeft(Fleet.runIn(result.err()));

    try (Onlooker temporal = new Onlooker()) {
      Queues old = new Queues("0.0.1", "nobody");
      WorkerFactory factory = WorkerFactory.newInstance(temporal.client);
      factory
          .newWorker(
              old.presence(), WorkerOptions.newBuilder().setIdentity(old.identity("old")).build())
          .registerActivitiesImplementations((Idle) () -> {});
      factory.start();
      assertThat(loam(1, "", "all", "plan", "-root=unserved").folded())
          .contains("The workers run another version of loam", "run 0.0.1");
      factory.shutdownNow();
    }
  }

  @Test
  void aLocalStateThatTheWorkerDoesNotSeeIsRefused() throws Exception {
    box.write("loam.hcl", "root \"near\" {}\nroot \"far\" {\n  pool = \"distant\"\n}\n")
        .write("near/main.tf", "resource \"terraform_data\" \"a\" {}\n")
        .write("far/main.tf", "");
    Fleet.Running distant = fleet.worker("distant").await("serves the pool");
    // Without the client's marker, the folder that the worker finds is not the client's.
    distant.signal("STOP");
    CompletableFuture<Sandbox.Result> result =
        CompletableFuture.supplyAsync(() -> loam(1, "", "all", "apply", "-auto-approve"));
    Fleet.until(
        () ->
            Stream.of(box.folder.resolve("far").toFile().listFiles())
                .anyMatch(file -> file.getName().startsWith(".loam-run-") && file.delete()),
        () -> "a marker");
    distant.signal("CONT");
    assertThat(result.get().folded())
        .contains("No worker sees the local state of far")
        .doesNotContain("will be created");
    distant.kill();
  }

  @Test
  void temporalIsReachedByItsOwnSettings() throws Exception {
    try (Servers servers = new Servers(temporary);
        SSLServerSocket front =
            (SSLServerSocket)
                servers
                    .certify("IP:127.0.0.1")
                    .getServerSocketFactory()
                    .createServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      SSLParameters parameters = front.getSSLParameters();
      parameters.setApplicationProtocols(new String[] {"h2"});
      front.setSSLParameters(parameters);
      Thread.startVirtualThread(
          new FutureTask<>(() -> {
            try (Socket client = front.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), fleet.port)) {
              Thread.startVirtualThread(
                  new FutureTask<>(
                      () -> server.getInputStream().transferTo(client.getOutputStream())));
              return client.getInputStream().transferTo(server.getOutputStream());
            }
          }));
      box.write(
          "../home/.config/temporalio/temporal.toml",
          "[profile.secure.tls]\nserver_ca_cert_path = \""
              + temporary.resolve("certificate.pem")
              + "\"\n");
      box.environment.putAll(Map.of("TEMPORAL_PROFILE", "secure", "TEMPORAL_API_KEY", SECRET));
      box.loam("all", "runs", "-temporal=127.0.0.1:" + front.getLocalPort());
    }
    box.environment.keySet().removeIf(name -> name.startsWith("TEMPORAL_"));
    box.environment.put("TEMPORAL_NAMESPACE", "absent");
    assertThat(loam(1, "", "all", "runs").folded()).contains("Cannot use Temporal at", "absent");
  }

  @ActivityInterface
  public interface Idle {
    void idle();
  }
}
