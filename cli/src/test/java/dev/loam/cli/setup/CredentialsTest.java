package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.install.lock.PackageHashes;
import dev.loam.install.settings.CliSettings;
import dev.loam.install.site.FolderTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class CredentialsTest extends RegistryFixture {
  private static final String VERSIONS = "/p/acme/thing/versions";

  @Test
  void aVariableBeatsAFileWhichBeatsTheHelperAndDownloadsGetNoToken() throws Exception {
    helper(
        "[ \"$1 $2 $3\" = 'first get " + registry.host + "' ] && echo '{\"token\": \"helped\"}'");
    assertThat(sent()).contains(VERSIONS + " Bearer helped", ZIP);
    sandbox.write(
        "../home/.terraform.d/more.tfrc",
        "credentials \"" + registry.host + "\" { token = \"filed\" }");
    assertThat(sent()).contains(VERSIONS + " Bearer filed", ZIP);
    sandbox.environment.put("TF_TOKEN_" + registry.host.replace('.', '_'), "variable\n");
    assertThat(sent()).contains(VERSIONS + " Bearer variable", ZIP);
  }

  @Test
  void aRedirectToAnotherHostDropsTheToken() throws Exception {
    configure(sandbox, "credentials \"" + registry.host + "\" { token = \"hush-hush\" }");
    try (LoopbackRegistry other = new LoopbackRegistry()) {
      registry.header(
          VERSIONS, 302, "Location", "https://" + other.host + "/moved?signature=hush-too");
      other.header("/moved", 403, "Server", "test");
      assertThat(failure("init")).contains("status 403").doesNotContain("hush");
      assertThat(other.requests).containsExactly("/moved");
    }
  }

  @Test
  void logsInThroughTheBrowserAndOutAgain() throws Exception {
    registry.json(
        "/.well-known/terraform.json",
        "{'providers.v1': '/p/', 'login.v1': {'client': 'cli', 'authz': '/authz', 'token':"
            + " '/token'}}");
    AtomicReference<String> challenge = new AtomicReference<>();
    registry.routes.put(
        "/authz",
        exchange -> {
          HttpUrl url = HttpUrl.get("https://" + registry.host + exchange.getRequestURI());
          challenge.set(url.queryParameter("code_challenge"));
          exchange
              .getResponseHeaders()
              .set(
                  "Location",
                  url.queryParameter("redirect_uri")
                      + "?code=granted&state="
                      + url.queryParameter("state"));
          LoopbackRegistry.answer(exchange, 302, new byte[0]);
        });
    registry.routes.put(
        "/token",
        exchange -> {
          HttpUrl form =
              HttpUrl.get(
                  "https://"
                      + registry.host
                      + "/?"
                      + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          String proof =
              Base64.getUrlEncoder()
                  .withoutPadding()
                  .encodeToString(
                      PackageHashes.sha256()
                          .digest(form.queryParameter("code_verifier").getBytes(UTF_8)));
          boolean valid =
              proof.equals(challenge.get()) && form.queryParameter("code").equals("granted");
          LoopbackRegistry.answer(
              exchange, valid ? 200 : 400, "{\"access_token\": \"issued\"}".getBytes(UTF_8));
        });
    Path file =
        sandbox
            .write(
                "../home/" + CliSettings.CREDENTIALS_FILE,
                "{\"credentials\": {\"other.test\": {\"token\": \"kept\"}}}")
            .folder
            .resolve("../home/" + CliSettings.CREDENTIALS_FILE);
    sandbox.environment.put(
        "BROWSER",
        program(
            "../browser",
            "exec curl -sL --noproxy '*' --cacert "
                + sandbox.environment.get("SSL_CERT_FILE")
                + " \"$1\""));

    assertThat(sandbox.loam(List.of("login", registry.host), "yes\n").expect(0).folded())
        .doesNotContain("issued");
    assertThat(Files.getPosixFilePermissions(file)).hasSize(2);
    assertThat(sent()).contains(VERSIONS + " Bearer issued");
    sandbox.loam("logout", registry.host);
    assertThat(file).content().contains("kept").doesNotContain("issued");
  }

  @Test
  void givesAPastedTokenToTheHelper() throws Exception {
    registry.json("/.well-known/terraform.json", "{'tfe.v2': '/api/'}");
    helper("echo \"$2 $(cat)\" >> helper.log");
    sandbox.loam(List.of("login", registry.host), "yes\n pasted \n").expect(0);
    sandbox.loam("logout", registry.host);
    assertThat(sandbox.folder.resolve("helper.log"))
        .hasContent("store {\"token\":\"pasted\"}\nforget \n");
  }

  private void helper(String script) throws IOException {
    program("../home/.terraform.d/plugins/terraform-credentials-vault", script);
    configure(sandbox, "credentials_helper \"vault\" { args = [\"first\"] }");
  }

  private String program(String path, String script) throws IOException {
    Path file = sandbox.write(path, "#!/bin/sh\n" + script + "\n").folder.resolve(path);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file.toString();
  }

  private List<String> sent() throws IOException {
    registry.requests.clear();
    FolderTrees.delete(sandbox.folder.resolve(".terraform"));
    sandbox.loam("init", "-upgrade");
    return registry.requests;
  }
}
