terraform {
  required_providers { null = { source = "hashicorp/null", version = "~> 3.0,>=1" } }
}
provider "null" { alias = "a" }
provider "tls" {
  proxy { from_env = false }
}
variable "v" {
  default = null
  validation {
    condition     = var.v != 3
    error_message = "x"
  }
}
variable "s" {
  default   = "a"
  sensitive = true
}
variable "e" {
  default   = "a"
  ephemeral = true
}
variable "n" { type = number }
locals { l = { a = [{ b = 1 }] } }
module "m" {
  source     = "./m"
  for_each   = toset(["a"])
  y          = local.l.a[0].b
  providers  = { null.x = null.a, null = null }
  depends_on = [local_file.f]
}
resource "local_file" "f" {
  filename = "f"
  content  = upper("x")
}
ephemeral "random_password" "p" { length = 5 }
resource "terraform_data" "a" {
  count            = 1
  input            = [module.m["a"].o, module.m, path.module, count.index, var.s, terraform.workspace, local_file.f.id, local_file.f.id]
  triggers_replace = { a = 1 + 1, b = null }
  depends_on       = [module.m["a"], local_file.f]
  provisioner "local-exec" {
    command     = "echo a; sleep 11 # ${self.id}"
    environment = { a = "b" }
  }
  lifecycle {
    postcondition {
      condition     = self.id != ""
      error_message = "x"
    }
  }
}
check "c" {
  data "local_file" "d" { filename = local_file.f.filename }
  assert {
    condition     = var.n == 2
    error_message = "bad"
  }
}
output "o" {
  value       = { a = terraform_data.a[0].id, b = [1], c = terraform_data.a[*].id }
  description = "x"
  depends_on  = [local_file.f]
}
output "n" { value = null }
output "u" { value = local_file.f.id }
module "n" {
  source = "./n"
  count  = var.n
}
resource "terraform_data" "b" {
  for_each = { a = 1 }
  input    = [each.value, data.tls_public_key.k[0].id, module.n[0], module.m["a"].o, local.l["a"].0]
}
data "tls_public_key" "k" {
  count           = 1
  private_key_pem = local_file.f.id
}
