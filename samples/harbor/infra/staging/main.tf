module "labels" {
  source = "../modules/queue"
  name   = "labels-staging"
}
