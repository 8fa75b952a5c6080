package dev.loam.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loam.hcl.format.Literals;
import dev.loam.model.provider.Provisioner;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.run.Cancellation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.server.shell.ProcessShellFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs remote-exec and file against OpenSSH on loopback. */
class SshTest {
  private static final String SSHD = "/usr/sbin/sshd";

  @TempDir static Path keys;
  private static Process server;
  private static int port;

  @TempDir Path folder;
  private final List<String> output = new CopyOnWriteArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final Cancellation cancellation = new Cancellation();

  @BeforeAll
  static void startServer() throws Exception {
    assumeTrue(Files.isExecutable(Path.of(SSHD)), "run scripts/install-test-tools");
    assumeTrue(
        Files.isDirectory(Path.of(System.getProperty("user.home"))),
        "sshd needs an account that can log in");
    String user = System.getProperty("user.name");
    // As root, sshd needs the folder that its service makes at boot.
    if (user.equals("root")) {
      Files.createDirectories(Path.of("/run/sshd"));
    }
    shell(
        """
        for key in host user other authority signed; do ssh-keygen -q -t ed25519 -N '' -f $key; done
        ssh-keygen -q -t rsa -b 2048 -m PEM -N '' -f rsa
        ssh-keygen -q -t ed25519 -a 1 -N secret -f locked
        ssh-keygen -q -s authority -I user -n %s signed.pub
        ssh-keygen -q -s authority -I host -h -n 127.0.0.1 host.pub
        cat user.pub rsa.pub >authorized
        """
            .formatted(user));
    port = freePort();
    Files.writeString(
        keys.resolve("config"),
        """
        ListenAddress 127.0.0.1:%d
        HostKey KEYS/host
        HostCertificate KEYS/host-cert.pub
        AuthorizedKeysFile KEYS/authorized
        TrustedUserCAKeys KEYS/authority.pub
        SetEnv HOME=KEYS
        PidFile none
        StrictModes no
        PasswordAuthentication no
        KbdInteractiveAuthentication no
        """
            .formatted(port)
            .replace("KEYS", keys.toString()));
    server =
        new ProcessBuilder(SSHD, "-D", "-e", "-f", keys.resolve("config").toString())
            .redirectError(keys.resolve("log").toFile())
            .start();
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.destroy();
    }
  }

  private static void shell(String script) throws Exception {
    Process process =
        new ProcessBuilder("sh", "-ec", script)
            .directory(keys.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static String key(String name) throws IOException {
    return Literals.quote(Files.readString(keys.resolve(name)));
  }

  private void run(String provisioner, String config, String connection) {
    Provisioners all = BuiltinProvisioners.create(folder, environment);
    Provisioner chosen = all.byName().get(provisioner);
    String settings =
        "{host = \"127.0.0.1\", port = %d, user = \"%s\", timeout = \"30s\", script_path = \"HERE/it's %%RAND%%.sh\", %s}"
            .formatted(port, System.getProperty("user.name"), connection);
    chosen.run(
        Fixtures.object(chosen.schema(), config.replace("HERE/", folder + "/")),
        Fixtures.object(all.connection(), settings.replace("\"HERE/", "\"" + folder + "/")),
        output::add,
        cancellation);
  }

  private void run(String provisioner, String config) throws IOException {
    run(provisioner, config, "private_key = " + key("user"));
  }

  private void greet(String connection) {
    output.clear();
    run("remote-exec", "{inline = [\"echo hello\"]}", connection);
    assertThat(output).endsWith("hello");
  }

  @Test
  void runsScriptsInOrderUntilOneFails() throws IOException {
    Files.writeString(folder.resolve("one"), "#!/bin/bash\necho ${BASH_VERSION:+bash} é >&2");
    Files.writeString(folder.resolve("two"), "echo broken; exit 7");
    assertThatThrownBy(() -> run("remote-exec", "{scripts = [\"one\", \"two\", \"one\"]}"))
        .hasMessageContainingAll("exit status 7", "broken");
    assertThat(output).endsWith("bash é", "broken");
  }

  @Test
  void emptiesAScriptAfterwards() throws IOException {
    run(
        "remote-exec",
        "{inline = [\"a=1\", \"echo $a$a\"]}",
        "script_path = \"HERE/s\", private_key = " + key("rsa"));
    assertThat(output).endsWith("11");
    assertThat(folder.resolve("s")).isEmptyFile();
  }

  @Test
  void copiesTextFilesAndFolders() throws IOException {
    Files.createDirectories(folder.resolve("site/inner"));
    Files.createDirectories(folder.resolve("whole"));
    Files.writeString(folder.resolve("site/inner/big"), "x".repeat(3_000_000));
    run("file", "{content = \"é\", destination = \"HERE/a $b\"}");
    run("file", "{source = \"a $b\", destination = \"HERE/copy\"}");
    run("file", "{source = \"site\", destination = \"HERE/whole\"}");
    run("file", "{source = \"site/\", destination = \"HERE/whole\"}");
    assertThat(folder.resolve("copy")).hasContent("é");
    assertThat(folder.resolve("whole/site/inner/big")).hasSize(3_000_000);
    assertThat(folder.resolve("whole/inner/big")).hasSize(3_000_000);
    assertThatThrownBy(() -> run("file", "{content = \"\", destination = \"HERE/no/such\"}"))
        .hasMessageContaining("refused");
  }

  @Test
  void logsInWithACertificateOrThroughABastion() throws IOException {
    greet("private_key = %s, certificate = %s".formatted(key("signed"), key("signed-cert.pub")));
    greet(
        "private_key = %s, bastion_host = \"127.0.0.1\", bastion_private_key = %s"
            .formatted(key("user"), key("rsa")));
  }

  @Test
  void goesThroughAnHttpProxy() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      CompletableFuture<String> request = new CompletableFuture<>();
      var _ =
          threads.submit(() -> {
            try (Socket client = proxy.accept();
                Socket onward = new Socket(InetAddress.getLoopbackAddress(), port)) {
              String head =
                  new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                      .lines()
                      .takeWhile(line -> !line.isEmpty())
                      .collect(Collectors.joining("\n"));
              client.getOutputStream().write("HTTP/1.0 200 OK\r\n\r\n".getBytes(UTF_8));
              request.complete(head);
              var _ =
                  threads.submit(
                      () -> onward.getInputStream().transferTo(client.getOutputStream()));
              return client.getInputStream().transferTo(onward.getOutputStream());
            }
          });
      greet(
          "private_key = %s, proxy_host = \"127.0.0.1\", proxy_port = %d, proxy_user_name = \"u\", proxy_user_password = \"p\""
              .formatted(key("user"), proxy.getLocalPort()));
      assertThat(request.get()).contains("CONNECT 127.0.0.1:" + port, "Basic dTpw");
    }
  }

  @Test
  void logsInWithAnAgentAndForwardsIt() throws Exception {
    Path socket = folder.resolve("agent");
    Process agent = new ProcessBuilder("ssh-agent", "-D", "-a", socket.toString()).start();
    try {
      Fixtures.await(() -> Files.exists(socket));
      shell("SSH_AUTH_SOCK=" + socket + " ssh-add -q other user");
      environment.put("SSH_AUTH_SOCK", socket.toString());
      run(
          "remote-exec",
          "{inline = [\"ssh-add -l | wc -l\"]}",
          "agent_identity = \"" + keys.resolve("user") + "\"");
      assertThat(output).endsWith("2");
    } finally {
      agent.destroy();
    }
  }

  @Test
  void checksTheHostKeyOrItsAuthority() throws Exception {
    String login = "private_key = " + key("user") + ", host_key = ";
    greet(login + key("host.pub"));
    greet(login + key("authority.pub"));
    String wrong = login + key("other.pub");
    var attempt = CompletableFuture.runAsync(() -> greet(wrong), Thread::startVirtualThread);
    Fixtures.await(() -> output.stream().anyMatch(line -> line.startsWith("Not connected yet")));
    cancellation.request();
    assertThatThrownBy(attempt::join).hasMessageContaining("interrupted");
    assertThat(output).doesNotContain("Connected!");
  }

  @Test
  void waitsForAServerThatTakesPasswords() throws Exception {
    try (SshServer late = SshServer.setUpDefaultServer()) {
      late.setHost("127.0.0.1");
      late.setPort(freePort());
      late.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
      late.setPasswordAuthenticator((_, password, _) -> password.equals("sésame"));
      late.setCommandFactory((channel, command) ->
          new ProcessShellFactory(command, "/bin/sh", "-c", command).createShell(channel));
      var attempt =
          CompletableFuture.runAsync(
              () ->
                  run(
                      "remote-exec",
                      "{scripts = []}",
                      "password = \"sésame\", port = " + late.getPort()),
              Thread::startVirtualThread);
      Fixtures.await(() -> output.contains("Not connected yet: Connection refused"));
      late.start();
      attempt.join();
      assertThat(output).endsWith("Connected!");
    }
  }

  @Test
  void stopsARunningScript() throws Exception {
    String login = "private_key = " + key("user");
    var attempt =
        CompletableFuture.runAsync(
            () -> run("remote-exec", "{inline = [\"echo $$\", \"sleep 60\"]}", login),
            Thread::startVirtualThread);
    Fixtures.await(() -> !output.isEmpty() && output.getLast().matches("\\d+"));
    long script = Long.parseLong(output.getLast());
    cancellation.request();
    assertThatThrownBy(attempt::join).hasMessageContaining("interrupted");
    Fixtures.await(() -> Fixtures.hasEnded(script));
  }

  @Test
  void explainsWhatItCannotUse() {
    assertThatThrownBy(() -> greet("type = \"winrm\"")).hasMessageContaining("SSH only");
    assertThatThrownBy(() -> greet("private_key = \"~/.ssh/id_rsa\""))
        .hasMessageContaining("text of an OpenSSH");
    assertThatThrownBy(() -> greet("private_key = " + key("locked")))
        .hasMessageContaining("passphrase");
    assertThatThrownBy(() -> greet("host_key = \"nonsense\""))
        .hasMessageContaining("Cannot use the host key");
    assertThatThrownBy(() -> greet("timeout = \"0.3s\", port = " + freePort()))
        .hasMessageContaining("Cannot connect");
    assertThatThrownBy(() -> run("file", "{destination = \"x\"}"))
        .hasMessageContaining("exactly one");
    assertThatThrownBy(() -> run("file", "{source = \"a\\u0000\", destination = \"x\"}"))
        .hasMessageContaining("NUL");
    assertThatThrownBy(() -> run("remote-exec", "{script = \"a\\u0000\"}"))
        .hasMessageContaining("NUL");
    assertThatThrownBy(() ->
            run(
                "file",
                "{content = \"\", destination = \"a\\\" & b/c\"}",
                "target_platform = \"windows\", private_key = " + key("user")))
        .hasMessageContaining("cannot hold a quotation mark");
  }
}
