// The bundler gives a `.txt` file as a string.
declare module "*.txt" {
  const text: string;
  export default text;
}
