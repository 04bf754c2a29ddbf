export default (state) => state.legal[0];
