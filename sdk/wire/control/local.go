package control

import (
	"context"
	"fmt"
	"path"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

// Connection carries control requests. A *grpc.ClientConn is one.
type Connection interface {
	Invoke(ctx context.Context, method string, request, response any, options ...grpc.CallOption) error
}

// Local is a Connection to methods in this process.
type Local []Method

// Invoke implements [Connection]. A method that outlasts ctx is left running.
func (l Local) Invoke(ctx context.Context, method string, request, response any, _ ...grpc.CallOption) error {
	receive := func(into any) error { //nolint:unparam // gRPC's handlers take this signature.
		proto.Merge(into.(proto.Message), request.(proto.Message))
		return nil
	}
	for _, offered := range l {
		if offered.description.MethodName != path.Base(method) {
			continue
		}
		done := make(chan error, 1)
		go func() {
			answer, err := offered.description.Handler(nil, ctx, receive, nil)
			if err == nil {
				proto.Merge(response.(proto.Message), answer.(proto.Message))
			}
			done <- err
		}()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("unknown method %s", path.Base(method))
}
