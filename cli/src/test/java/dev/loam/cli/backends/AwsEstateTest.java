package dev.loam.cli.backends;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loam.cli.Sandbox;
import dev.loam.cli.TestTools;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three roots with the AWS provider and their states in S3, all on moto. */
class AwsEstateTest {
  private static final String PROVIDER =
      """
      terraform {
        backend "s3" {}
        required_providers {
          aws = { source = "hashicorp/aws" }
        }
      }
      provider "aws" {
        skip_credentials_validation = true
        skip_metadata_api_check     = true
        skip_requesting_account_id  = true
      }
      """;

  private static String link(String root) {
    return """
    data "terraform_remote_state" "%s" {
      backend = "s3"
      config = {
        bucket                      = "states"
        key                         = "env:/prod/%s"
        use_path_style              = true
        skip_credentials_validation = true
        skip_requesting_account_id  = true
      }
    }
    """
        .formatted(root, root);
  }

  @Test
  void aNewNetworkTakesItsReadersAlongInOrder(@TempDir Path temporary) throws Exception {
    TestTools.need("providers");
    TestTools.need("terraform");
    Sandbox sandbox = new Sandbox(temporary);
    int port = TestTools.freePort();
    String endpoint = "http://127.0.0.1:" + port;
    sandbox.environment.putAll(
        Map.of(
            "AWS_ENDPOINT_URL",
            endpoint,
            "AWS_ENDPOINT_URL_STS",
            endpoint,
            "AWS_ENDPOINT_URL_IAM",
            endpoint,
            "AWS_ENDPOINT_URL_S3",
            endpoint,
            "AWS_ENDPOINT_URL_EC2",
            endpoint,
            "AWS_ACCESS_KEY_ID",
            "fake",
            "AWS_SECRET_ACCESS_KEY",
            "fake",
            "AWS_REGION",
            "us-east-1"));
    sandbox
        .write(
            "s3.backend",
            """
            bucket                      = "states"
            use_lockfile                = true
            use_path_style              = true
            skip_credentials_validation = true
            skip_requesting_account_id  = true
            """)
        .write(
            "loam.hcl",
            """
            root "aws" {
              for_each       = toset(["network", "subnets", "app"])
              path           = each.key
              workspace      = "prod"
              backend_config = ["../s3.backend", "key=${each.key}"]
            }
            """)
        .write(
            "network/main.tf",
            PROVIDER
                + """
                variable "cidr" { default = "10.0.0.0/16" }
                resource "aws_vpc" "main" { cidr_block = var.cidr }
                output "vpc" { value = { id = aws_vpc.main.id, cidr = aws_vpc.main.cidr_block } }
                """)
        .write(
            "subnets/main.tf",
            PROVIDER
                + link("network")
                + """
                resource "aws_subnet" "main" {
                  vpc_id     = data.terraform_remote_state.network.outputs.vpc.id
                  cidr_block = cidrsubnet(data.terraform_remote_state.network.outputs.vpc.cidr, 8, 1)
                }
                output "id" { value = aws_subnet.main.id }
                """)
        .write(
            "app/main.tf",
            PROVIDER
                + link("subnets")
                + """
                resource "aws_network_interface" "main" { subnet_id = data.terraform_remote_state.subnets.outputs.id }
                """);
    try (Servers servers = new Servers(temporary);
        HttpClient client = HttpClient.newHttpClient()) {
      servers.emulateAws(port);
      assertThat(
              client
                  .send(
                      HttpRequest.newBuilder(URI.create(endpoint + "/states"))
                          .version(HttpClient.Version.HTTP_1_1)
                          .PUT(HttpRequest.BodyPublishers.noBody())
                          .build(),
                      HttpResponse.BodyHandlers.discarding())
                  .statusCode())
          .isEqualTo(200);
      // Through the launcher, whose compiler settings hash a large provider many times faster.
      sandbox.shell("loam all init", "").expect(0);
      assertThat(sandbox.loam("all", "apply", "-auto-approve").folded())
          .contains("cidr_block = \"10.0.1.0/24\"", "Resources: 3 added");

      assertThat(sandbox.loam("all", "plan", "-out=saved", "-var", "cidr=10.1.0.0/16").folded())
          .contains(
              "\"10.0.1.0/24\" -> \"10.1.1.0/24\"", "Plan: 3 to add, 0 to change, 3 to destroy.");
      assertThat(sandbox.loam("all", "apply", "saved").folded())
          .containsSubsequence(
              "aws_network_interface.main: Destruction complete",
              "aws_subnet.main: Destruction complete",
              "aws_vpc.main: Destruction complete",
              "aws_vpc.main: Creation complete",
              "aws_subnet.main: Creation complete",
              "aws_network_interface.main: Creation complete");
      sandbox
          .shell("TF_WORKSPACE=prod terraform -chdir=subnets plan -detailed-exitcode", "")
          .expect(0);
      assertThat(sandbox.loam("all", "destroy", "-auto-approve").folded())
          .contains("Resources: 3 destroyed");
    }
  }
}
