variable "name" {
  type = string
}

resource "terraform_data" "label" {
  input = var.name
  provisioner "local-exec" {
    command = "echo done"
  }
}

output "label" {
  value = terraform_data.label.output
}
