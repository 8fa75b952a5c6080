package dev.loam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import dev.loam.cli.backends.Servers;
import dev.loam.net.tls.Pem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds the archive, and runs it as an ordinary user with no Java, from a read-only folder with a
 * space in its path, through a chain of relative links.
 */
class PackageTest {
  /** Makes the JVM stop, instead of carrying on slowly, if it cannot use its start-up cache. */
  private static final String CACHE_REQUIRED = "-XX:AOTMode=on";

  private static Sandbox sandbox;
  private static Path archive;
  private static Path unpacked;

  @BeforeAll
  static void buildAndUnpack(@TempDir Path temporary) throws Exception {
    Path log = temporary.resolve("log");
    Process build =
        new ProcessBuilder(TestTools.ROOT.resolve("scripts/package").toString())
            .redirectError(log.toFile())
            .start();
    archive = Path.of(build.inputReader().readAllAsString().strip());
    assertThat(build.waitFor()).as(Files.readString(log)).isZero();

    sandbox = new Sandbox(temporary);
    unpacked = sandbox.folder.resolve("read only");
    sandbox.environment.put("ARCHIVE", archive.toString());
    String unpack =
        """
        set -e
        mkdir 'read only' links bin
        tar -xzf "$ARCHIVE" -C 'read only' --strip-components=1
        ln -s '../read only/loam' links/first
        ln -s ../links/first bin/loam
        ln -s "$(command -v tee)" "$(command -v rm)" bin
        cp -R 'read only/examples/hello' mine
        chmod -R a-w 'read only'
        chmod a+rx .. . 'read only' links bin
        chmod -R a+rwX mine
        """;
    sandbox.shell(unpack, "").expect(0);
  }

  @AfterAll
  static void allowDeletion() throws Exception {
    if (sandbox != null) {
      sandbox.shell("chmod -R u+w .", "").expect(0);
    }
  }

  private static String loam(String options, String words, String input) throws Exception {
    String user =
        System.getProperty("user.name").equals("root")
            ? "setpriv --reuid=nobody --regid=nogroup --clear-groups"
            : "";
    String command =
        "%s env -i PATH=\"$PWD/bin\" LOAM_JAVA_OPTIONS='%s' loam -chdir=mine %s"
            .formatted(user, options, words);
    return sandbox.shell(command, input).expect(0).out();
  }

  @Test
  void itAppliesAnExampleFromItsCache() throws Exception {
    assertThat(loam(CACHE_REQUIRED, "apply -auto-approve -var name=Zoë", "")).contains("1 added");
    assertThat(sandbox.folder.resolve("mine/greeting.txt")).hasContent("Hello, Zoë!");
    assertThat(loam(CACHE_REQUIRED, "destroy -auto-approve", "")).contains("1 destroyed");
  }

  @Test
  void theCacheForVersionIsAcceptedToo() throws Exception {
    String command = "LOAM_JAVA_OPTIONS=" + CACHE_REQUIRED + " bin/loam version";
    assertThat(sandbox.shell(command, "").expect(0).out()).contains("loam");
  }

  @Test
  void aFolderWithABackendHasACacheOfItsOwn() throws Exception {
    sandbox.write("backed/main.tf", "terraform {\nbackend \"local\" {}\n}");
    String options = CACHE_REQUIRED + " -XX:+PrintCommandLineFlags";
    String command =
        "bin/loam -chdir=backed init && LOAM_JAVA_OPTIONS='%s' bin/loam -chdir=backed plan"
            .formatted(options);
    assertThat(sandbox.shell(command, "").expect(0).out()).contains("/remote.aot", "No changes.");
  }

  @Test
  void aWorkerSharesTheCacheForEstates() throws Exception {
    String options = CACHE_REQUIRED + " -XX:+PrintCommandLineFlags";
    String command = "LOAM_JAVA_OPTIONS='%s' bin/loam worker -help".formatted(options);
    assertThat(sandbox.shell(command, "").expect(0).out()).contains("/estate.aot", "-max-roots");
  }

  @Test
  void aRefusedCacheCostsOnlyTime() throws Exception {
    String unsuitable = "-XX:-UseCompressedOops";
    String command =
        "LOAM_JAVA_OPTIONS='%s %s' bin/loam -help".formatted(unsuitable, CACHE_REQUIRED);
    assertThat(sandbox.shell(command, "").expect(1).folded()).contains("AOT cache");
    assertThat(loam(unsuitable, "console", "1 + 1")).isEqualTo("2\n");
  }

  @Test
  void theLauncherSaysWhyItCannotRunHere() throws Exception {
    String copy =
        """
        set -e
        mkdir -p other/lib other/runtime/bin
        cp 'read only/loam' other
        touch other/runtime/bin/java
        """;
    sandbox.shell(copy, "").expect(0);
    sandbox.write("other/lib/system", "Linux vax\n/lib/ld-vax.so\n");
    assertThat(sandbox.shell("other/loam version", "").expect(1).err())
        .contains("is for Linux vax, and this machine is Linux ");
    String system = Files.readAllLines(unpacked.resolve("lib/system")).getFirst();
    sandbox.write("other/lib/system", system + "\n/lib/ld-absent.so\n");
    assertThat(sandbox.shell("other/loam version", "").expect(1).err())
        .contains("/lib/ld-absent.so", "C library");
    sandbox.write("other/lib/system", Files.readString(unpacked.resolve("lib/system")));
    assertThat(sandbox.shell("other/loam version", "").expect(1).err()).contains("noexec");
    sandbox.write("other/runtime/bin/java", "#!/lib/absent\n");
    assertThat(
            sandbox.shell("chmod +x other/runtime/bin/*; other/loam version", "").expect(1).err())
        .contains("cannot run here");
  }

  @Test
  void rareLibrariesAndCharacterSetsAreThere() throws Exception {
    String expression = "textencodebase64(yamldecode(\"a: A\").a, \"IBM860\")";
    assertThat(loam(CACHE_REQUIRED, "console", expression)).isEqualTo("\"QQ==\"\n");
  }

  @Test
  void itIsSmallAndCarriesEveryLicence() throws IOException {
    assertThat(Files.size(archive)).isLessThan(100_000_000);
    assertThat(unpacked.resolve("LICENSE")).isNotEmptyFile();
    assertThat(unpacked.resolve("runtime/legal/java.base/LICENSE")).isNotEmptyFile();
    String jars = Files.readString(Path.of("target/runtime-jars.txt")).strip();
    assertThat(Stream.of(jars.split(":")).map(jar -> Path.of(jar).getFileName().toString()))
        .filteredOn(name -> name.matches("(?!loam-).*-\\d.*\\.jar"))
        .isNotEmpty()
        .allSatisfy(jar ->
            assertThat(unpacked.resolve("licenses").resolve(jar.replace(".jar", "")))
                .isDirectoryContaining("glob:**/LICENSE*"));
  }

  /**
   * The runtime's list is swapped for one that has the server's certificate, and must go unread.
   */
  @Test
  void itTrustsTheSystemsAuthoritiesAndNotTheRuntimes(@TempDir Path folder) throws Exception {
    TestTools.need("/etc/ssl/certs/ca-certificates.crt");
    try (Servers servers = new Servers(folder)) {
      int port =
          servers.serve(
              new HttpsConfigurator(servers.certify("IP:127.0.0.1")),
              exchange -> Servers.answer(exchange, 404, new byte[0]));
      Path certificate = folder.resolve("certificate.pem");
      KeyStore list = KeyStore.getInstance("JKS");
      list.load(null, null);
      list.setCertificateEntry(
          "test", Pem.certificates(Files.readAllBytes(certificate)).getFirst());
      try (OutputStream out = Files.newOutputStream(folder.resolve("list"))) {
        list.store(out, new char[0]);
      }
      sandbox.write(
          "secure/main.tf",
          "terraform {\nbackend \"http\" { address = \"https://127.0.0.1:%d\" }\n}"
              .formatted(port));
      String init = " bin/loam -chdir=secure init -reconfigure";
      String swapped = "-Djavax.net.ssl.trustStore=" + folder.resolve("list");

      assertThat(sandbox.shell("LOAM_JAVA_OPTIONS=" + swapped + init, "").expect(1).folded())
          .contains("certificate is not trusted");
      sandbox.shell("SSL_CERT_FILE=" + certificate + init, "").expect(0);
    }
  }
}
