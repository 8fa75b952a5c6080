terraform {
  required_providers {
    null = {
      source                = "hashicorp/null"
      configuration_aliases = [null.x]
    }
    random = { source = "hashicorp/random", version = ">= 1" }
  }
}
variable "x" {
  type        = object({ a = optional(number, 1) })
  default     = {}
  description = "d"
  deprecated  = "no"
  nullable    = false
}
variable "y" {}
resource "null_resource" "in" { provider = null.x }
resource "null_resource" "in2" {}
resource "random_id" "r" {
  byte_length = 1
  count       = 0
}
output "o" {
  value      = null_resource.in.id
  type       = string
  deprecated = "x"
}
