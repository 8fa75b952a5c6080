package dev.loam.cli.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import dev.loam.cli.backends.Servers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Actions, queries and the search for orphans, with the real AWS provider against moto. */
class AwsProtocolTest {
  private Servers servers;
  private Sandbox sandbox;
  private String emulator;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @BeforeEach
  void start(@TempDir Path temporary) throws Exception {
    TestTools.need("providers");
    servers = new Servers(temporary);
    int port = TestTools.freePort();
    servers.emulateAws(port);
    emulator = "http://127.0.0.1:" + port;
    sandbox = new Sandbox(temporary);
    connect(emulator);
    sandbox.loam("init");
  }

  @AfterEach
  void stop() {
    if (servers != null) {
      servers.close();
    }
  }

  private void connect(String logs) throws IOException {
    sandbox.write(
        "provider.tf",
        """
        provider "aws" {
          region                      = "us-east-1"
          access_key                  = "fake"
          secret_key                  = "fake"
          skip_credentials_validation = true
          skip_metadata_api_check     = true
          skip_requesting_account_id  = true
          endpoints {
            logs     = "%s"
            dynamodb = "%s"
            sts      = "%<s"
            iam      = "%<s"
          }
        }
        """
            .formatted(logs, emulator));
  }

  private HttpResponse<byte[]> call(String service, String operation, byte[] body)
      throws IOException {
    try {
      return client.send(
          HttpRequest.newBuilder(URI.create(emulator))
              .header("X-Amz-Target", operation)
              .header("Content-Type", "application/x-amz-json-1.1")
              .header(
                  "Authorization",
                  "AWS4-HMAC-SHA256 Credential=fake/20260101/us-east-1/"
                      + service
                      + "/aws4_request, SignedHeaders=host, Signature=0")
              .POST(HttpRequest.BodyPublishers.ofByteArray(body))
              .build(),
          HttpResponse.BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private void makeGroup(String name) throws IOException {
    assertThat(
            call(
                    "logs",
                    "Logs_20140328.CreateLogGroup",
                    ("{\"logGroupName\":\"" + name + "\"}").getBytes(UTF_8))
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void actionFollowsItsResource() throws Exception {
    sandbox.write(
        "main.tf",
        """
        action "aws_dynamodb_create_backup" "first" {
          config {
            table_name  = aws_dynamodb_table.seeds.id
            backup_name = "when-new"
          }
        }
        resource "aws_dynamodb_table" "seeds" {
          name         = "seeds"
          billing_mode = "PAY_PER_REQUEST"
          hash_key     = "k"
          attribute {
            name = "k"
            type = "S"
          }
          lifecycle {
            action_trigger {
              events  = [after_create]
              actions = [action.aws_dynamodb_create_backup.first]
            }
          }
        }
        """);
    assertThat(sandbox.loam("apply", "-auto-approve").folded()).contains("Actions: 1 invoked.");
    assertThat(
            new String(
                call("dynamodb", "DynamoDB_20120810.ListBackups", "{}".getBytes(UTF_8)).body(),
                UTF_8))
        .contains("when-new");
  }

  @Test
  void generatedConfigurationImportsWithoutChanges() throws Exception {
    makeGroup("one");
    makeGroup("two");
    sandbox.write(
        "all.tfquery.hcl", "list \"aws_cloudwatch_log_group\" \"all\" { provider = aws }");
    assertThat(sandbox.loam("query", "-generate-config-out=found.tf").out())
        .contains("name=one", "name=two");
    assertThat(sandbox.loam("plan").folded())
        .contains("Plan: 2 to import, 0 to add, 0 to change, 0 to destroy.");
  }

  @Test
  void findsAndImportsWhatAKilledCreateLeft() throws Exception {
    makeGroup("another");
    CompletableFuture<Void> made = new CompletableFuture<>();
    // The emulator makes the group, and its answer never arrives.
    connect(
        "http://127.0.0.1:"
            + servers.serve(exchange -> {
              call(
                  "logs",
                  exchange.getRequestHeaders().getFirst("X-Amz-Target"),
                  exchange.getRequestBody().readAllBytes());
              made.complete(null);
            }));
    sandbox.write("main.tf", "resource \"aws_cloudwatch_log_group\" \"g\" { name = \"lost\" }");
    Process apply =
        sandbox
            .process(TestTools.ROOT.resolve("loam").toString(), "apply", "-auto-approve")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      made.get(3, TimeUnit.MINUTES);
    } finally {
      apply.destroyForcibly().waitFor();
    }
    connect(emulator);

    assertThat(sandbox.loam("plan").folded())
        .contains("loam state find aws_cloudwatch_log_group.g");
    String found = sandbox.loam("state", "find", "aws_cloudwatch_log_group.g").out();
    assertThat(found)
        .containsSubsequence("\"lost\" matches what was sent", "\"another\"; different: name");
    assertThat(sandbox.folder.resolve("terraform.tfstate"))
        .satisfiesAnyOf(
            state -> assertThat(state).doesNotExist(), state -> assertThat(state).isEmptyFile());

    sandbox.write("import.tf", found.substring(0, found.indexOf("# \"another\"")));
    assertThat(sandbox.loam("apply", "-auto-approve").folded())
        .contains("1 imported, 0 added, 0 changed");
    assertThat(sandbox.loam("plan", "-detailed-exitcode").folded()).doesNotContain("unfinished");
    assertThat(sandbox.loam("state", "find", "aws_cloudwatch_log_group.g").out())
        .contains("another")
        .doesNotContain("lost");
  }
}
