/** The static assets by their path, which the build puts into `trash-api/worker`. */
declare module "bundled:files" {
  const files: Record<string, { body: string; base64: boolean; headers: Record<string, string> }>;
  export default files;
}
